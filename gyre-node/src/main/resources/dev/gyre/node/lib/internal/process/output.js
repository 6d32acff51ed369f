// process.stdout and process.stderr. Writes are synchronous, so process.exit loses none.
'use strict';

const { Writable } = require('stream');

const native = binding('process');

class OutputStream extends Writable {
  constructor(fd) {
    super();
    this.fd = fd;
    this._isStdio = true;
    this.bytesWritten = 0;
  }

  _write(chunk, encoding, done) {
    try {
      native.printBytes(this.fd, chunk);
    } catch (error) {
      return done(error.errno ? require('internal/net/pipe').briefError(error, 'write') : error);
    }
    this.bytesWritten += chunk.length;
    done();
  }

  /** The descriptor is never closed, so the stream comes back to life. */
  _destroy(error, done) {
    done(error);
    this._undestroy();
  }

  destroySoon() {
    this.destroy();
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }
}

function open(fd) {
  if (!binding('terminal').open(fd)) return new OutputStream(fd);
  const stream = new (require('tty').WriteStream)(fd);
  process.on('SIGWINCH', () => stream._refreshSize());
  return stream;
}

module.exports = { OutputStream, open };
