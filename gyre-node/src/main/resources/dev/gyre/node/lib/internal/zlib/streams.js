// zlib's Transform streams. They are functions, as old packages call them without `new`.
'use strict';

const { Buffer } = require('buffer');
const { Transform, finished } = require('stream');
const { Z_SYNC_FLUSH } = require('internal/zlib/constants');
const Engine = require('internal/zlib/engine');
const { flushOf, levelOf, strategyOf } = require('internal/zlib/options');

/** A flush takes its turn among the writes as an empty chunk, which this gives the mode of. */
const flushModes = new WeakMap();

/** Set while the reader's buffer is full: what takes the next step. */
const RESUME = Symbol('resume');

/** Called when input goes on after the compressed data. The web's streams replace it. */
const ON_SURPLUS = (exports.ON_SURPLUS = Symbol('onSurplus'));

function Zlib(kind, options) {
  // Named as in Node, since the package minizlib reaches for it.
  this._handle = new Engine(kind, options);
  this.bytesWritten = 0;
  const ofBytes = {
    encoding: null,
    objectMode: false,
    writableObjectMode: false,
    readableObjectMode: false,
  };
  Transform.call(this, { autoDestroy: true, ...options, flush: undefined, ...ofBytes });
}
Object.setPrototypeOf(Zlib.prototype, Transform.prototype);
Object.setPrototypeOf(Zlib, Transform);

function pump(stream, bytes, flush, done) {
  const engine = stream._handle;
  if (engine === null) return done();
  const stepped = (error, piece, hasMore) => {
    if (error) return stream.destroy(error);
    if (stream.destroyed) return done();
    stream.bytesWritten = engine.taken;
    const isFull = piece.length > 0 && !stream.push(piece);
    if (stream.destroyed || !hasMore) {
      if (!engine.compresses && engine.hasEnded && engine.hasUnusedInput) stream[ON_SURPLUS]();
      done();
    } else if (isFull) {
      stream[RESUME] = () => engine.step(stepped);
    } else {
      engine.step(stepped);
    }
  };
  engine.feed(bytes, flush);
  engine.step(stepped);
}

Object.assign(Zlib.prototype, {
  [ON_SURPLUS]() {
    this.push(null);
  },

  _transform(chunk, encoding, done) {
    const { flush, finishFlush } = this._handle?.settings ?? {};
    const isLast = this.writableEnded && this.writableLength === chunk.byteLength;
    pump(this, chunk, isLast ? finishFlush : (flushModes.get(chunk) ?? flush), done);
  },

  _flush(done) {
    pump(this, Buffer.alloc(0), this._handle?.settings.finishFlush, done);
  },

  /** Writers need not wait for the reader to take the end. */
  _final(done) {
    done();
  },

  _read(size) {
    const resume = this[RESUME];
    this[RESUME] = undefined;
    if (resume) resume();
    else Transform.prototype._read.call(this, size);
  },

  _destroy(error, done) {
    this._handle?.close();
    this._handle = null;
    done(error);
  },

  _processChunk(chunk, flush, done) {
    return done ? pump(this, chunk, flush, done) : this._handle.runSync(chunk, flush);
  },

  flush(kind, callback) {
    if (typeof kind === 'function') return this.flush(undefined, kind);
    const marker = Buffer.alloc(0);
    flushModes.set(marker, flushOf(kind, 'kind', this._handle?.settings.fullFlush));
    if (!this.writableEnded) this.write(marker, callback);
    else if (callback && this.writableFinished) process.nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  params(level, strategy, callback) {
    const chosen = [levelOf(level, 'level'), strategyOf(strategy, 'strategy')];
    const configure = () => {
      this._handle?.configure(...chosen);
      callback?.();
    };
    if (this._handle?.taken > 0 || this.writableLength > 0) this.flush(Z_SYNC_FLUSH, configure);
    else process.nextTick(configure);
  },

  reset() {
    if (this._handle === null) throw new Error('zlib binding closed');
    this._handle.reset();
  },

  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
});
Object.defineProperty(Zlib.prototype, '_closed', {
  get() {
    return this._handle === null;
  },
});

exports.defineStream = function defineStream(name, kind) {
  const { [name]: Stream } = {
    [name]: function (options) {
      if (!(this instanceof Stream)) return new Stream(options);
      Zlib.call(this, kind, options);
    },
  };
  Object.setPrototypeOf(Stream.prototype, Zlib.prototype);
  return Object.setPrototypeOf(Stream, Zlib);
};
