// The handle of a plain net.Socket: one of the loop's TCP sockets, Unix sockets or pipes.
//
// A socket asks no more of a handle than the methods here, so TLS can stand in its place. It does
// without `writeText` and `unsent`.
'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');
const { addressOf, socketError } = require('internal/net/addresses');

const native = binding('net');

/** Makes a Buffer without the checks of Buffer.from. */
const Bytes = Buffer[Symbol.species];

class StreamHandle {
  isEnded = false;
  #listeners;
  /** All the handles that keep the stream open, once it has been shared. */
  #sharers;
  #hasReportedClose = false;

  /** `dualStack` says that the socket is IPv6, even if its peer is not. */
  constructor(stream, isTcp, dualStack = false) {
    this.stream = stream;
    this.isTcp = isTcp;
    this.dualStack = dualStack;
  }

  static of(stream, dualStack) {
    return new StreamHandle(stream, native.isTcp(stream), dualStack);
  }

  static adopt(fd) {
    try {
      return StreamHandle.of(native.adopt(fd));
    } catch (error) {
      if (!['ENOTSOCK', 'EINVAL', 'EBADF'].includes(error.code)) throw socketError(error);
      throw codedError(TypeError, 'ERR_INVALID_FD_TYPE', 'Unsupported fd type: UNKNOWN');
    }
  }

  /** A second handle. The stream stays open until both are closed. */
  share() {
    const twin = new StreamHandle(this.stream, this.isTcp, this.dualStack);
    twin.#sharers = this.#sharers ??= new Set([this]);
    this.#sharers.add(twin);
    return twin;
  }

  /** Stops reading, and takes the bytes that have left the kernel but reached no listener. */
  takeUnread() {
    return new Bytes(native.takeUnread(this.stream));
  }

  /** Puts bytes back, to be read first. */
  unshift(bytes) {
    native.unshift(this.stream, bytes);
  }

  /** Nothing is read until `resume`. With no listeners, it takes the stream back for its last. */
  start(listeners = this.#listeners) {
    const { onData, onEnd, onError } = (this.#listeners = listeners);
    native.attach(
      this.stream,
      (bytes) => onData(new Bytes(bytes)),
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

  /** As `write`, for UTF-8 or Latin-1. Returns the size in bytes, inverted in place of false. */
  writeText(text, isLatin1, done) {
    try {
      const written = (error) => done(error && socketError(error));
      return native.writeText(this.stream, text, written, isLatin1);
    } catch (error) {
      done(socketError(error));
      return ~0;
    }
  }

  /** How many bytes wait for the system to take them. */
  unsent() {
    return native.unsent(this.stream);
  }

  /** A failed shutdown means that the connection is gone, which the reading side reports. */
  end(done) {
    this.isEnded = true;
    native.end(this.stream, () => done());
  }

  close(done) {
    this.#sharers?.delete(this);
    if (!this.#sharers?.size) native.close(this.stream);
    // A mock gives one handle to two sockets, and counts on one report.
    if (done && !this.#hasReportedClose) native.inClosePhase(done);
    this.#hasReportedClose ||= done !== undefined;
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

  setTypeOfService(value) {
    if (this.isTcp) native.setTypeOfService(this.stream, value);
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
      return this.isTcp ? addressOf(ask(this.stream), this.dualStack) : undefined;
    } catch (error) {
      if (error.code !== 'ENOTCONN') throw error;
    }
  }
}

module.exports = { StreamHandle };
