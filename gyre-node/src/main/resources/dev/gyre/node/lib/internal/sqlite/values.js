// Values between JavaScript and SQLite.
'use strict';

const { codedError } = require('internal/errors');

const native = binding('sqlite');

/** `what` starts the message for a value that SQLite has no type for. */
exports.addCell = function addCell(cells, value, what) {
  const kind = typeof value;
  if (kind === 'bigint' && BigInt.asIntN(64, value) !== value) {
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'BigInt value is too large to bind.');
  }
  if (
    value !== null &&
    !['number', 'string', 'bigint'].includes(kind) &&
    !ArrayBuffer.isView(value)
  ) {
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', what());
  }
  native.addCell(cells, kind, value);
};

/** An integer comes as an array of its digits. */
exports.fromCell = function fromCell(cell, asBigInt) {
  if (!Array.isArray(cell))
    return cell instanceof ArrayBuffer ? new Uint8Array(cell) : (cell ?? null);
  if (asBigInt) return BigInt(cell[0]);
  if (Number.isSafeInteger(Number(cell[0]))) return Number(cell[0]);
  const message = `Value is too large to be represented as a JavaScript number: ${cell[0]}`;
  throw codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
};

exports.invalidState = (message) => codedError(Error, 'ERR_INVALID_STATE', message);

/** The messages of this module are worded differently from those of the others. */
exports.requireType = function requireType(value, type, name) {
  if (typeof value === type && value !== null) return value;
  const message = `The "${name}" argument must be ${type === 'object' ? 'an' : 'a'} ${type}.`;
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
};
