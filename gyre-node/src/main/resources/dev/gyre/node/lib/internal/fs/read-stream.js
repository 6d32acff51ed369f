'use strict';

const { Buffer } = require('buffer');
const { outOfRange } = require('internal/errors');
const { FILE, attach, extend, streamOptions, use } = require('internal/fs/stream-file');
const { validateFunction, validateInteger } = require('internal/validate');
const stream = require('stream');

const CHUNK_SIZE = 64 * 1024;

function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = streamOptions(given);
  const { end = Infinity, highWaterMark = CHUNK_SIZE, start } = options;
  attach(this, path, options, 'r');
  validateFunction(this[FILE].calls.read, 'options.fs.read');
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  this.end = end;
  this.bytesRead = 0;
  stream.Readable.call(this, { ...options, highWaterMark });
}

extend(ReadStream, stream.Readable, '_readableState');

ReadStream.prototype._read = function (wanted) {
  const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
  if (size <= 0) return void this.push(null);
  const chunk = Buffer.allocUnsafeSlow(size);
  use(
    this,
    (done) => this[FILE].calls.read(this.fd, chunk, 0, size, this.pos, done),
    (error, count) => {
      if (this.destroyed) return;
      if (error) return void (this.autoClose ? this.destroy(error) : this.emit('error', error));
      this.bytesRead += count;
      if (this.pos !== undefined) this.pos += count;
      // A short read is copied, so that it does not keep a whole chunk alive.
      this.push(count === 0 ? null : count < size ? Buffer.from(chunk.subarray(0, count)) : chunk);
    },
  );
};

ReadStream.prototype.close = function (callback) {
  if (typeof callback === 'function') stream.finished(this, callback);
  this.destroy();
};

module.exports = ReadStream;
