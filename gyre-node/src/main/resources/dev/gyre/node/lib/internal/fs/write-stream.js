'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');
const { FILE, attach, extend, streamOptions, use } = require('internal/fs/stream-file');
const { validateBoolean, validateFunction } = require('internal/validate');
const { Writable } = require('stream');

/** How many writes in a row may take nothing. */
const MAX_STALLS = 5;

function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = streamOptions(given);
  attach(this, path, options, 'w');
  const file = this[FILE];
  const { fsync, write, writev } = file.calls;
  if (write || !writev) validateFunction(write, 'options.fs.write');
  if (writev) validateFunction(writev, 'options.fs.writev');
  else this._writev = null;
  file.flush = options.flush ?? false;
  validateBoolean(file.flush, 'options.flush');
  if (file.flush) validateFunction(fsync, 'options.fs.fsync');
  this.bytesWritten = 0;
  Writable.call(this, { ...options, decodeStrings: true });
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

extend(WriteStream, Writable, '_writableState');

/** Goes on after a write that took only a part. */
function writeFully(stream, chunks, callback, stalls = 0) {
  const { calls } = stream[FILE];
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  function written(error, reported) {
    if (error && error.code !== 'EAGAIN') return callback(error);
    if (stream.destroyed) {
      return callback(
        codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed'),
      );
    }
    const count = error ? 0 : reported;
    stream.bytesWritten += count;
    if (stream.pos !== undefined) stream.pos += count;
    if (!(count < size)) return callback();
    if (count === 0 && stalls === MAX_STALLS) {
      return callback(
        error ?? codedError(Error, 'ERR_SYSTEM_ERROR', 'A system error occurred: write failed'),
      );
    }
    writeFully(stream, [Buffer.concat(chunks).subarray(count)], callback, count ? 0 : stalls + 1);
  }
  if (chunks.length === 1 && calls.write)
    calls.write(stream.fd, chunks[0], 0, size, stream.pos, written);
  else calls.writev(stream.fd, chunks, stream.pos, written);
}

Object.assign(WriteStream.prototype, {
  _write(chunk, _, callback) {
    use(this, (done) => writeFully(this, [chunk], done), callback);
  },

  _writev(writes, callback) {
    const chunks = writes.map(({ chunk }) => chunk);
    use(this, (done) => writeFully(this, chunks, done), callback);
  },

  close(callback) {
    if (callback && this.closed) return process.nextTick(callback);
    if (callback) this.once('close', callback);
    if (!this.autoClose) this.once('finish', () => this.destroy());
    this.end();
  },

  destroySoon: Writable.prototype.end,
});

module.exports = WriteStream;
