'use strict';

const { Buffer } = require('buffer');
const { isMemory } = require('internal/buffer/checks');
const { invalidArgType } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const { validateFunction, validateInteger } = require('internal/validate');
const constants = require('internal/zlib/constants');
const Engine = require('internal/zlib/engine');

const KINDS = {
  Deflate: { compresses: true, format: 'ZLIB' },
  DeflateRaw: { compresses: true, format: 'RAW' },
  Gzip: { compresses: true, format: 'GZIP' },
  Inflate: { compresses: false, format: 'ZLIB' },
  InflateRaw: { compresses: false, format: 'RAW' },
  Gunzip: { compresses: false, format: 'GZIP' },
  Unzip: { compresses: false, format: 'EITHER' },
  BrotliCompress: { compresses: true, format: 'BROTLI' },
  BrotliDecompress: { compresses: false, format: 'BROTLI' },
  ZstdCompress: { compresses: true, format: 'ZSTD' },
  ZstdDecompress: { compresses: false, format: 'ZSTD' },
};
const STATUSES = /^Z_(OK|STREAM_END|NEED_DICT|ERRNO|\w+_ERROR)$/;

const methodOf = (name) => name[0].toLowerCase() + name.slice(1);

function bytesOf(input) {
  if (typeof input === 'string') return Buffer.from(input);
  if (ArrayBuffer.isView(input) || isMemory(input)) return input;
  const kinds = 'of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer';
  throw invalidArgType('buffer', kinds, input);
}

/** A whole buffer needs no stream, unless `info` asks to see one. */
function begin(name, options) {
  const stream = options?.info ? new exports[name](options) : undefined;
  const engine = stream?._handle ?? new Engine(KINDS[name], options);
  const result = (buffer) =>
    stream ? { buffer, engine: Object.assign(stream, { bytesWritten: engine.taken }) } : buffer;
  return { engine, result };
}

function runSync(name, input, options) {
  const { engine, result } = begin(name, options);
  try {
    return result(engine.runSync(bytesOf(input), engine.settings.finishFlush));
  } finally {
    engine.close();
  }
}

function run(name, input, options, callback) {
  if (typeof options === 'function') return run(name, input, undefined, options);
  validateFunction(callback, 'callback');
  const { engine, result } = begin(name, options);
  const pieces = [];
  let size = 0;
  engine.feed(bytesOf(input), engine.settings.finishFlush);
  engine.step(function stepped(failure, piece, hasMore) {
    try {
      if (failure) throw failure;
      engine.checkSize((size += piece.length));
    } catch (error) {
      engine.close();
      return callback(error);
    }
    pieces.push(piece);
    if (hasMore) return engine.step(stepped);
    engine.close();
    callback(null, result(Buffer.concat(pieces)));
  });
}

for (const [name, kind] of Object.entries(KINDS)) {
  defineLazy(exports, name, () => require('internal/zlib/streams').defineStream(name, kind));
  exports[`create${name}`] = (options) => new exports[name](options);
  exports[methodOf(name)] = (input, options, callback) => run(name, input, options, callback);
  exports[`${methodOf(name)}Sync`] = (input, options) => runSync(name, input, options);
}

exports.crc32 = function crc32(data, value = 0) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw invalidArgType(
      'data',
      'of type string or an instance of Buffer, TypedArray, or DataView',
      data,
    );
  }
  validateInteger(value, 'value', 0, 2 ** 32 - 1);
  return binding('zlib').crc32(bytesOf(data), value);
};

const statuses = Object.entries(constants).filter(([name]) => STATUSES.test(name));
const codes = Object.freeze(
  Object.fromEntries([...statuses, ...statuses.map((pair) => pair.toReversed())]),
);
Object.defineProperties(exports, {
  constants: { value: constants, enumerable: true },
  codes: { value: codes, enumerable: true },
});
for (const [name, value] of Object.entries(constants))
  Object.defineProperty(exports, name, { value });
