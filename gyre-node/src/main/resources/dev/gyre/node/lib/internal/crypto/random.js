'use strict';

const { Buffer } = require('buffer');
const { isBytes, runJob } = require('internal/crypto/bytes');
const { invalidArgType, outOfRange } = require('internal/errors');
const { validateFunction, validateNumber, validateObject } = require('internal/validate');

const native = binding('crypto');
const LARGEST = 2 ** 31 - 9;
const INT_RANGE = 2 ** 48;

function countIn(value, name, unit, max) {
  validateNumber(value, name);
  if (!(value * unit >= 0 && value * unit <= max))
    throw outOfRange(name, `>= 0 && <= ${max}`, value * unit);
  return Math.floor(value * unit);
}

function randomBytes(size, callback) {
  const count = countIn(size, 'size', 1, LARGEST);
  if (callback !== undefined) validateFunction(callback, 'callback');
  return runJob(native.randomBytes, callback, [count]);
}

function fill(target, offset = 0, size = undefined, callback = undefined) {
  if (!isBytes(target))
    throw invalidArgType('buf', 'an instance of ArrayBuffer or ArrayBufferView', target);
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  const start = countIn(offset, 'offset', unit, target.byteLength);
  const count =
    size === undefined ? target.byteLength - start : countIn(size, 'size', unit, LARGEST);
  if (start + count > target.byteLength)
    throw outOfRange('size + offset', `<= ${target.byteLength}`, start + count);
  return runJob(native.randomBytes, callback, [count], (memory) => {
    new Uint8Array(target.buffer ?? target, target.byteOffset).set(new Uint8Array(memory), start);
    return target;
  });
}

function randomFill(target, ...rest) {
  const callback = rest.pop();
  validateFunction(callback, 'callback');
  fill(target, rest[0], rest[1], callback);
}

function randomInt(...args) {
  const isFromZero = args[1] === undefined || typeof args[1] === 'function';
  const [min, max, callback] = isFromZero ? [0, ...args] : args;
  if (callback !== undefined) validateFunction(callback, 'callback');
  for (const [name, value] of Object.entries({ min, max })) {
    if (!Number.isSafeInteger(value)) throw invalidArgType(name, 'a safe integer', value);
  }
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range >= INT_RANGE)
    throw outOfRange(isFromZero ? 'max' : 'max - min', `<= ${INT_RANGE - 1}`, range);
  // Drawing again above the last whole multiple keeps every result as likely.
  let drawn;
  do drawn = Buffer.from(native.randomBytes(undefined, 6)).readUIntBE(0, 6);
  while (drawn >= INT_RANGE - (INT_RANGE % range));
  if (callback === undefined) return min + (drawn % range);
  process.nextTick(callback, undefined, min + (drawn % range));
}

function randomUUID(options = {}) {
  validateObject(options, 'options');
  return native.randomUuid();
}

function getRandomValues(array) {
  if (!/^(Big)?(Int|Uint)/.test(require('internal/buffer/checks').typedArrayName.call(array))) {
    throw new DOMException(
      'The data argument must be an integer-type TypedArray',
      'TypeMismatchError',
    );
  }
  if (array.byteLength > 65536) {
    throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  }
  return fill(array);
}

module.exports = {
  getRandomValues,
  randomBytes,
  randomFill,
  randomFillSync: (target, offset, size) => fill(target, offset, size),
  randomInt,
  randomUUID,
};
