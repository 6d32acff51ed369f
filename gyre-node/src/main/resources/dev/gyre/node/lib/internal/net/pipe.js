// A stream over one of the loop's pipes: standard input, or a descriptor of a child.
'use strict';

const { Buffer } = require('buffer');
const { Duplex } = require('stream');

const native = binding('pipes');

/** Rewords a system error as Node's streams and processes do: 'write EPIPE'. */
function briefError({ errno, code }, syscall) {
  return Object.assign(new Error(`${syscall} ${code}`), { errno, code, syscall });
}

class PipeStream extends Duplex {
  #handle;
  #wanted = false;
  #held = false;
  #stopsWhenPaused;

  /** With `stopsWhenPaused`, pausing does not read ahead, and so lets the program end. */
  constructor(handle, { stopsWhenPaused = false, ...options }) {
    super(options);
    this.#handle = handle;
    this.#stopsWhenPaused = stopsWhenPaused;
    this.bytesRead = 0;
    this.bytesWritten = 0;
    if (options.readable === false) return;
    native.attach(
      handle,
      (bytes) => this.#received(Buffer.from(bytes)),
      () => this.#ended(),
      (error) => this.destroy(briefError(error, error.syscall)),
    );
  }

  pause() {
    if (this.#stopsWhenPaused) this.#hold(true);
    return super.pause();
  }

  resume() {
    this.#hold(false);
    return super.resume();
  }

  read(size) {
    const isAsked = size !== 0 && this.readableLength === 0;
    if (this.#held && (isAsked || this.listenerCount('readable') > 0)) this.#hold(false);
    return super.read(size);
  }

  ref() {
    native.ref(this.#handle);
    return this;
  }

  unref() {
    native.unref(this.#handle);
    return this;
  }

  _read() {
    this.#wanted = true;
    this.#adjust();
  }

  _write(chunk, encoding, done) {
    this.bytesWritten += chunk.length;
    const finished = (error) => done(error && briefError(error, 'write'));
    if (native.isClosed(this.#handle)) return finished({ errno: -32, code: 'EPIPE' });
    let complete;
    try {
      complete = native.write(this.#handle, chunk, finished);
    } catch (error) {
      return finished(error);
    }
    if (complete) finished();
  }

  _final(done) {
    if (native.isClosed(this.#handle)) done();
    else native.end(this.#handle, () => done());
  }

  _destroy(error, done) {
    native.close(this.#handle);
    done(error);
  }

  #hold(held) {
    this.#held = held;
    this.#adjust();
  }

  #adjust() {
    if (native.isClosed(this.#handle)) return;
    if (this.#wanted && !this.#held) native.resume(this.#handle);
    else native.pause(this.#handle);
  }

  #received(chunk) {
    this.bytesRead += chunk.length;
    this.#wanted = false;
    if (this.push(chunk)) this.#wanted = true;
    this.#adjust();
  }

  #ended() {
    this.push(null);
    // Or 'end' would wait for a reader even when nothing is left to read.
    this.read(0);
  }
}

module.exports = { PipeStream, briefError };
