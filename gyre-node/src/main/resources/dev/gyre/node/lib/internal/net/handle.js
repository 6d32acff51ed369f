// The handle of a plain net.Socket: one of the loop's TCP sockets, Unix sockets or pipes.
//
// A socket asks no more of a handle than the methods here, so TLS can stand in its place.
'use strict';

const { Buffer } = require('buffer');
const { addressOf, socketError } = require('internal/net/addresses');

const native = binding('net');

class StreamHandle {
  #dualStack;

  /** `dualStack` says that a server on an IPv6 address has accepted it. */
  constructor(stream, isTcp, dualStack = false) {
    this.stream = stream;
    this.isTcp = isTcp;
    this.#dualStack = dualStack;
  }

  /** Nothing is read until `resume`. */
  start({ onData, onEnd, onError }) {
    native.attach(
      this.stream,
      (bytes) => onData(Buffer.from(bytes)),
      onEnd,
      (error) => onError(socketError(error)),
    );
  }

  pause() {
    native.pause(this.stream);
  }

  resume() {
    native.resume(this.stream);
  }

  /** Returns true, and never calls back, if all was written at once. */
  write(bytes, done) {
    try {
      return native.write(this.stream, bytes, (error) => done(error && socketError(error)));
    } catch (error) {
      done(socketError(error));
      return false;
    }
  }

  /** A failed shutdown means that the connection is gone, which the reading side reports. */
  end(done) {
    native.end(this.stream, () => done());
  }

  close(done) {
    native.close(this.stream);
    if (done) native.inClosePhase(done);
  }

  reset(done) {
    native.reset(this.stream);
    native.inClosePhase(done);
  }

  localAddress() {
    return this.#lookUp(native.localAddress);
  }

  remoteAddress() {
    return this.#lookUp(native.remoteAddress);
  }

  setNoDelay(enable) {
    if (this.isTcp) native.setNoDelay(this.stream, enable);
  }

  setKeepAlive(enable, idleMillis) {
    if (this.isTcp) native.setKeepAlive(this.stream, enable, idleMillis);
  }

  ref() {
    native.ref(this.stream);
  }

  unref() {
    native.unref(this.stream);
  }

  /** Undefined when the connection is gone. */
  #lookUp(ask) {
    try {
      return this.isTcp ? addressOf(ask(this.stream), this.#dualStack) : undefined;
    } catch (error) {
      if (error.code !== 'ENOTCONN') throw error;
    }
  }
}

module.exports = { StreamHandle };
