// net.Socket: a Duplex over one of the loop's TCP sockets.
'use strict';

const { Buffer } = require('buffer');
const { Duplex } = require('stream');
const timers = require('timers');
const { codedError, outOfRange } = require('internal/errors');
const addresses = require('internal/net/addresses');
const { validateNumber, validateString } = require('internal/validate');

const native = binding('net');
const { socketError } = addresses;

const closedError = () => codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');

/** Gives a socket that a server has accepted its connection. */
let adopt;

class Socket extends Duplex {
  #handle;
  #dualStack = false;
  #remote;
  #cancelConnect;
  /** The write or end that waits for the connection. It is given an error if that never comes. */
  #held;
  #onDestroyed;
  #idleTimer;
  #resetOnClose = false;
  #peerEnded = false;
  #bytesSent = 0;
  /** Settings, by name, that apply again to each new connection. */
  #settings = new Map();

  static {
    adopt = (socket, handle, dualStack, onDestroyed) => {
      socket.#dualStack = dualStack;
      socket.#onDestroyed = onDestroyed;
      socket.#attach(handle);
    };
  }

  constructor(options = {}) {
    addresses.refuseOptions(options, ['fd', 'onread', 'blockList']);
    const { allowHalfOpen = false, highWaterMark, signal } = options;
    const { readableHighWaterMark, writableHighWaterMark } = options;
    const marks = { highWaterMark, readableHighWaterMark, writableHighWaterMark };
    super({ allowHalfOpen: Boolean(allowHalfOpen), signal, emitClose: false, ...marks });
    this.connecting = false;
    this.bytesRead = 0;
    this.server = null;
    if (options.noDelay) this.setNoDelay();
    if (options.keepAlive) this.setKeepAlive(true, options.keepAliveInitialDelay);
  }

  connect(...args) {
    const { options, callback } = addresses.connectArguments(args.filter((a) => a !== undefined));
    addresses.refuseOptions(options, ['path', 'localAddress', 'localPort']);
    const port = addresses.portOf(options.port);
    const host = options.host || 'localhost';
    validateString(host, 'options.host');
    if (this.destroyed) this.#reuse();
    if (callback) this.once('connect', callback);
    if (this.connecting || this.#handle) {
      const code = this.connecting ? 'EALREADY' : 'EISCONN';
      const errno = this.connecting ? -114 : -106;
      const error = socketError({ code, errno, syscall: 'connect' }, { address: host, port });
      process.nextTick(() => this.destroy(error));
      return this;
    }
    this.connecting = true;
    const { family, lookup } = options;
    const onLookup = (...outcome) => this.emit('lookup', ...outcome);
    this.#cancelConnect = require('internal/net/connect').connectTo(
      { host, port, family, lookup, onLookup },
      (error, handle) => (error ? this.destroy(error) : this.#connected(handle)),
    );
    return this;
  }

  get pending() {
    return this.#handle === undefined;
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }

  get bytesWritten() {
    const queued = this.writableBuffer.reduce((sum, { chunk }) => sum + chunk.length, 0);
    return this.#bytesSent + queued;
  }

  address() {
    return this.#lookUp(native.localAddress) ?? {};
  }

  get localAddress() {
    return this.address().address;
  }

  get localPort() {
    return this.address().port;
  }

  get localFamily() {
    return this.address().family;
  }

  get remoteAddress() {
    return this.#peer()?.address;
  }

  get remotePort() {
    return this.#peer()?.port;
  }

  get remoteFamily() {
    return this.#peer()?.family;
  }

  setNoDelay(enable = true) {
    return this.#set('noDelay', (handle) => native.setNoDelay(handle, enable));
  }

  setKeepAlive(enable = false, idle = 0) {
    return this.#set('keepAlive', (handle) => native.setKeepAlive(handle, enable, idle));
  }

  ref() {
    return this.#set('ref', native.ref);
  }

  unref() {
    return this.#set('ref', native.unref);
  }

  setTimeout(millis, callback) {
    validateNumber(millis, 'msecs');
    if (!(millis >= 0 && Number.isFinite(millis))) {
      throw outOfRange('msecs', 'a non-negative finite number', millis);
    }
    if (this.destroyed) return this;
    this.timeout = millis;
    timers.clearTimeout(this.#idleTimer);
    if (millis > 0) {
      const delay = Math.min(millis, 2 ** 31 - 1);
      this.#idleTimer = timers.setTimeout(() => this.emit('timeout'), delay).unref();
    }
    if (callback) this[millis > 0 ? 'once' : 'off']('timeout', callback);
    return this;
  }

  resetAndDestroy() {
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    this.#resetOnClose = true;
    return this.destroy(this.#handle ? undefined : closedError());
  }

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', () => this.destroy());
  }

  write(...args) {
    if (!this.#peerEnded || this.allowHalfOpen || !this.writableEnded) return super.write(...args);
    const error = new Error('This socket has been ended by the other party');
    error.code = 'EPIPE';
    if (typeof args.at(-1) === 'function') process.nextTick(args.at(-1), error);
    this.destroy(error);
    return false;
  }

  _read() {
    if (this.#handle) native.resume(this.#handle);
  }

  _write(chunk, encoding, done) {
    this.#bytesSent += chunk.length;
    this.#whenConnected(done, () => this.#send(chunk, done));
  }

  _writev(entries, done) {
    this._write(Buffer.concat(entries.map(({ chunk }) => chunk)), 'buffer', done);
  }

  _final(done) {
    if (!this.#handle && !this.connecting) return done();
    // A failed shutdown means that the connection is gone, which the reading side reports.
    this.#whenConnected(done, () => native.end(this.#handle, () => done()));
  }

  _destroy(error, done) {
    const emitClose = () => this.emit('close', Boolean(error));
    const opened = this.#handle !== undefined || this.connecting;
    if (this.connecting) this.#cancelConnect();
    if (this.#handle) (this.#resetOnClose ? native.reset : native.close)(this.#handle);
    this.#handle = undefined;
    this.connecting = false;
    timers.clearTimeout(this.#idleTimer);
    if (opened) native.inClosePhase(() => this.#release(emitClose));
    done(error);
    if (!opened) process.nextTick(emitClose);
    this.#onDestroyed?.();
  }

  #release(emitClose) {
    const message = 'Socket closed before the connection was established';
    this.#takeHeld()?.(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
    emitClose();
  }

  #reuse() {
    this._undestroy();
    this.#remote = undefined;
    this.#onDestroyed = undefined;
    this.#peerEnded = false;
    this.#resetOnClose = false;
  }

  #connected(handle) {
    this.connecting = false;
    this.#attach(handle);
    this.#idleTimer?.refresh();
    this.#takeHeld()?.();
    this.emit('connect');
    this.emit('ready');
  }

  #attach(handle) {
    this.#handle = handle;
    native.attach(
      handle,
      (bytes) => this.#received(Buffer.from(bytes)),
      () => this.#ended(),
      (error) => this.destroy(socketError(error)),
    );
    for (const apply of this.#settings.values()) apply(handle);
    // A read that was asked for while connecting had no handle to resume.
    if (this._readableState.reading) native.resume(handle);
    else if (!this.isPaused()) this.read(0);
  }

  #received(chunk) {
    this.bytesRead += chunk.length;
    this.#idleTimer?.refresh();
    if (!this.push(chunk) && this.#handle) native.pause(this.#handle);
  }

  #ended() {
    this.#peerEnded = true;
    this.push(null);
    // Or 'end' would wait for a reader even when nothing is left to read.
    this.read(0);
  }

  #send(chunk, done) {
    const finished = (error) => {
      this.#idleTimer?.refresh();
      done(error && socketError(error));
    };
    let complete;
    try {
      complete = native.write(this.#handle, chunk, finished);
    } catch (error) {
      return finished(error);
    }
    if (complete) finished();
  }

  #whenConnected(done, proceed) {
    if (this.connecting) this.#held = (error) => (error ? done(error) : proceed());
    else if (this.#handle) proceed();
    else done(closedError());
  }

  #takeHeld() {
    const held = this.#held;
    this.#held = undefined;
    return held;
  }

  #set(name, apply) {
    this.#settings.set(name, apply);
    if (this.#handle) apply(this.#handle);
    return this;
  }

  #peer() {
    return (this.#remote ??= this.#lookUp(native.remoteAddress));
  }

  /** Undefined when there is no connection, or no longer one. */
  #lookUp(ask) {
    try {
      return this.#handle && addresses.addressOf(ask(this.#handle), this.#dualStack);
    } catch (error) {
      if (error.code !== 'ENOTCONN') throw error;
    }
  }
}

module.exports = { Socket, adopt };
