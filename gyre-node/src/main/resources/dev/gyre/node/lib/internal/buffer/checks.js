// Argument checks for Buffer. Nothing more is loaded until one fails.
'use strict';

const errors = () => require('internal/errors');

const typedArrayName = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  Symbol.toStringTag,
).get;

const isBytes = (value) => typedArrayName.call(value) === 'Uint8Array';

/** By what it is and not by its prototype, which may be another context's or a pretence. */
const isMemory = (value) => binding('inspect').kindOf(value).endsWith('ArrayBuffer');

function requireBytes(value, name) {
  if (isBytes(value)) return value;
  throw errors().invalidArgType(name, 'an instance of Buffer or Uint8Array', value);
}

function requireIndex(value, name, max = Number.MAX_SAFE_INTEGER) {
  const isValid = Number.isInteger(value) && value >= 0 && value <= max;
  if (!isValid) require('internal/validate').validateInteger(value, name, 0, max);
  return value;
}

function outOfBounds(name) {
  const message = name
    ? `"${name}" is outside of buffer bounds`
    : 'Attempt to access memory outside buffer bounds';
  return errors().codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

module.exports = {
  errors,
  isBytes,
  isMemory,
  outOfBounds,
  requireBytes,
  requireIndex,
  typedArrayName,
};
