// One codec in Java, driven a piece of output at a time.
'use strict';

const { Buffer } = require('buffer');
const { codedError, unsupported } = require('internal/errors');
const { Z_FIXED } = require('internal/zlib/constants');
const { settingsOf } = require('internal/zlib/options');

const native = binding('zlib');

/** Larger pieces gain nothing, and each is allocated whole. */
const LARGEST_PIECE = 1 << 20;

function codecFor({ compresses, format }, { dictionary, level, strategy, windowBits }, options) {
  if (format === 'ZSTD') return require('internal/zlib/zstd').open(compresses, options, dictionary);
  if (format !== 'BROTLI') {
    return (compresses ? native.compressor : native.decompressor)(
      format,
      dictionary,
      level,
      strategy,
      windowBits,
    );
  }
  const parameters = require('internal/zlib/brotli').parametersOf(options);
  return compresses ? native.brotliCompressor(...parameters) : native.brotliDecompressor();
}

function named(error) {
  if (error.code === 'ZSTD') error.code = require('internal/zlib/zstd').codeOf(error.errno);
  return error;
}

module.exports = class Engine {
  #codec;
  #pieceSize;
  #unused = 0;

  /** How much input has been taken, and whether the compressed stream is over. */
  taken = 0;
  hasEnded = false;

  constructor(kind, options) {
    const settings = (this.settings = settingsOf(options, kind));
    this.#codec = codecFor(kind, settings, options ?? {});
    this.#pieceSize = Math.min(settings.chunkSize, LARGEST_PIECE);
    this.compresses = kind.compresses;
  }

  feed(bytes, flush) {
    // The other strategies only change the size. This one promises a decoder a simpler format.
    if (this.compresses && this.settings.strategy === Z_FIXED) throw unsupported('Z_FIXED');
    native.feed(this.#codec, bytes, flush);
    this.#unused = bytes.byteLength;
  }

  /** Calls `done(error, piece, hasMore)`. */
  step(done) {
    native.stepOnPool(this.#codec, this.#pieceSize, (error, step) =>
      error ? done(named(error)) : done(null, this.#take(step), step[1]),
    );
  }

  /** All the output for one input. */
  runSync(bytes, flush) {
    this.feed(bytes, flush);
    const pieces = [];
    for (let hasMore = true, size = 0; hasMore;) {
      const step = this.#stepNow();
      pieces.push(this.#take(step));
      this.checkSize((size += step[0].byteLength));
      [, hasMore] = step;
    }
    return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
  }

  checkSize(size) {
    const limit = this.settings.maxOutputLength;
    if (size <= limit) return;
    const message = `Cannot create a Buffer larger than ${limit} bytes`;
    throw codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', message);
  }

  configure(level, strategy) {
    this.settings.strategy = strategy;
    if (this.compresses) native.configure(this.#codec, level, strategy);
  }

  reset() {
    native.reset(this.#codec);
    this.hasEnded = false;
  }

  close() {
    native.close(this.#codec);
  }

  get hasUnusedInput() {
    return this.#unused > 0;
  }

  #stepNow() {
    try {
      return native.step(this.#codec, this.#pieceSize);
    } catch (error) {
      throw named(error);
    }
  }

  #take([output, , unused, hasEnded]) {
    this.taken += this.#unused - unused;
    this.#unused = unused;
    this.hasEnded = hasEnded;
    return Buffer.from(output);
  }
};
