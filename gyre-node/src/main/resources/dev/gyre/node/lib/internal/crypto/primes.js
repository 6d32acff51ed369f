// Finding and testing primes.
'use strict';

const { Buffer } = require('buffer');
const { copyOf, isBytes, runJob } = require('internal/crypto/bytes');
const { codedError, invalidArgType, outOfRange } = require('internal/errors');
const validate = require('internal/validate');

const native = binding('primes');
const LARGEST = 2 ** 31 - 1;

const toBigInt = (bytes) => BigInt(`0x0${copyOf(bytes).toString('hex')}`);

function toBytes(number) {
  const digits = number.toString(16);
  return Buffer.from(digits.length % 2 === 0 ? digits : `0${digits}`, 'hex');
}

function numberOf(value, name) {
  if (isBytes(value)) return toBigInt(value);
  if (typeof value !== 'bigint') {
    const kinds = 'of type bigint or an instance of ArrayBuffer, TypedArray, Buffer, or DataView';
    throw invalidArgType(name, kinds, value);
  }
  if (value < 0n) throw outOfRange(name, '>= 0', value);
  return value;
}

function generate(size, options = {}, callback = undefined) {
  validate.validateInteger(size, 'size', 1, LARGEST);
  validate.validateObject(options, 'options');
  const { safe = false, bigint = false, add, rem } = options;
  validate.validateBoolean(safe, 'options.safe');
  validate.validateBoolean(bigint, 'options.bigint');
  const step = add === undefined ? 1n : numberOf(add, 'options.add');
  const asked = rem === undefined ? undefined : numberOf(rem, 'options.rem');
  const refuse = (name) => codedError(RangeError, 'ERR_OUT_OF_RANGE', `invalid options.${name}`);
  if (step === 0n || step.toString(2).length > size) throw refuse('add');
  if (add !== undefined && asked >= step) throw refuse('rem');
  const remainder = (asked ?? (safe ? 3n : 1n)) % step;
  const args = [size, safe, toBytes(step), toBytes(remainder)];
  return runJob(native.generate, callback, args, bigint ? toBigInt : (memory) => memory);
}

/** Every candidate gets more rounds than `checks` can usefully ask for. */
function check(candidate, options = {}, callback = undefined) {
  const number = numberOf(candidate, 'candidate');
  validate.validateObject(options, 'options');
  if (options.checks !== undefined)
    validate.validateInteger(options.checks, 'options.checks', 0, LARGEST);
  return runJob(native.check, callback, [toBytes(number)], Boolean);
}

const withCallback = (run) => (value, options, callback) => {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  validate.validateFunction(callback, 'callback');
  run(value, options, callback);
};

module.exports = {
  checkPrime: withCallback(check),
  checkPrimeSync: (candidate, options) => check(candidate, options),
  generatePrime: withCallback(generate),
  generatePrimeSync: (size, options) => generate(size, options),
  toBigInt,
  toBytes,
};
