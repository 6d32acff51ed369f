// process.stdout and process.stderr. Writes are synchronous, so process.exit loses none.
'use strict';

const { Writable } = require('stream');

const native = binding('process');
const { stops } = binding('builtins');

class OutputStream extends Writable {
  /** While a write is on the stack: how many stops there had been when it began. */
  #began;

  constructor(fd) {
    super();
    this.fd = fd;
    this._isStdio = true;
    this.bytesWritten = 0;
  }

  /** A host's timeout can cut a write short, and every later one would wait behind that. */
  write(chunk, encoding, callback) {
    const outer = this.#began;
    if (outer !== undefined && outer !== stops()) {
      this._writableState = new Writable.WritableState(undefined, this, false);
    }
    const began = (this.#began = stops());
    try {
      return super.write(chunk, encoding, callback);
    } finally {
      this.#began = outer === began ? outer : undefined;
    }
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
