'use strict';

const { kMaxLength } = require('buffer');
const { isMemory } = require('internal/buffer/checks');
const { invalidArgType, outOfRange } = require('internal/errors');
const { validateNumber } = require('internal/validate');
const constants = require('internal/zlib/constants');

/** NaN, like undefined, asks for the default. */
function numberIn(value, name, min, max, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  validateNumber(value, name);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value >= min && value <= max) return value;
  throw outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

const levelOf = (value, name) => numberIn(value, name, -1, 9, constants.Z_DEFAULT_COMPRESSION);
const strategyOf = (value, name) => numberIn(value, name, 0, constants.Z_FIXED, 0);
const flushOf = (value, name, fallback, last = constants.Z_BLOCK) =>
  numberIn(value, name, 0, last, fallback);

/** Those of a plain write, of flush() and of the end. zstd numbers them as Brotli does. */
const ZLIB_FLUSHES = [constants.Z_NO_FLUSH, constants.Z_FULL_FLUSH, constants.Z_FINISH];
const BROTLI_FLUSHES = ['PROCESS', 'FLUSH', 'FINISH'].map(
  (name) => constants[`BROTLI_OPERATION_${name}`],
);

function settingsOf(given, { compresses, format }) {
  const options = given ?? {};
  const isZlib = format !== 'BROTLI' && format !== 'ZSTD';
  const option = (name, ...range) => numberIn(options[name], `options.${name}`, ...range);
  // A decompressor takes 0 for "as the header says".
  const isFromHeader = !compresses && format !== 'RAW' && !options.windowBits;
  const windowBits = isFromHeader
    ? 0
    : option('windowBits', compresses && format === 'GZIP' ? 9 : 8, 15, 15);
  const [noFlush, fullFlush, finish] = isZlib ? ZLIB_FLUSHES : BROTLI_FLUSHES;
  const lastFlush = format === 'ZSTD' ? finish : undefined;
  const settings = {
    fullFlush,
    windowBits,
    chunkSize: option('chunkSize', constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK),
    flush: flushOf(options.flush, 'options.flush', noFlush, lastFlush),
    finishFlush: flushOf(options.finishFlush, 'options.finishFlush', finish, lastFlush),
    maxOutputLength: option('maxOutputLength', 1, Number.MAX_SAFE_INTEGER, kMaxLength),
    level: levelOf(options.level, 'options.level'),
    memLevel: option('memLevel', 1, 9),
    strategy: strategyOf(options.strategy, 'options.strategy'),
    dictionary: options.dictionary,
  };
  const { dictionary } = settings;
  if (dictionary !== undefined && !ArrayBuffer.isView(dictionary) && !isMemory(dictionary)) {
    const kinds = 'an instance of Buffer, TypedArray, DataView, or ArrayBuffer';
    throw invalidArgType('options.dictionary', kinds, dictionary);
  }
  return settings;
}

module.exports = { flushOf, levelOf, settingsOf, strategyOf };
