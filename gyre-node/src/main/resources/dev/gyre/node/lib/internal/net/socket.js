// net.Socket: a Duplex over a handle. internal/net/handle shows what a handle does.
'use strict';

const { Buffer } = require('buffer');
const { Duplex } = require('stream');
const timers = require('timers');
const { channel } = require('internal/diagnostics/channel');
const { codedError, invalidArgValue, outOfRange } = require('internal/errors');
const addresses = require('internal/net/addresses');
const { STATE, State, closedError } = require('internal/net/socket-state');
const { hold, writeMany, writeOne } = require('internal/net/writing');
const { validateFunction, validateInteger, validateNumber } = require('internal/validate');

/** The method by which a socket that lies on another, as one of TLS does, connects. */
const CONNECT_BENEATH = Symbol('connectBeneath');
const MAX_DELAY = 2 ** 31 - 1;

const clientSockets = channel('net.client.socket');

function checkOptions(options) {
  for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
    if (options[name]) throw invalidArgValue(`options.${name}`, options[name], 'is not supported');
  }
  if (options.keepAliveInitialDelay !== undefined) {
    validateNumber(options.keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  }
  if (options.typeOfService !== undefined) {
    validateInteger(options.typeOfService, 'options.typeOfService', 0, 255);
  }
}

function Socket(options) {
  if (!(this instanceof Socket)) return new Socket(options);
  options = typeof options === 'number' ? { fd: options } : { ...options };
  checkOptions(options);
  const state = (this[STATE] = new State());
  this.connecting = false;
  this.bytesRead = 0;
  this.server = null;
  this._server = null;
  this._handle = null;
  this._host = null;
  options.allowHalfOpen = Boolean(options.allowHalfOpen);
  options.autoDestroy = true;
  options.decodeStrings = false;
  options.emitClose = false;
  Duplex.call(this, options);
  this.on('end', refuseLateWrites);
  state.noDelay = Boolean(options.noDelay);
  state.typeOfService = options.typeOfService ?? 0;
  if (options.keepAlive) state.keepAliveIdle = Math.max(options.keepAliveInitialDelay ?? 0, 0);
  if (options.blockList) state.blockList = addresses.blockListOf(options, 'blockList');
  if (options.onread) readInto(this, options.onread);
  if (options.fd !== undefined) {
    validateInteger(options.fd, 'fd', 0, 2 ** 31 - 1);
    attach(this, require('internal/net/handle').StreamHandle.adopt(options.fd));
  }
}
Object.setPrototypeOf(Socket.prototype, Duplex.prototype);
Object.setPrototypeOf(Socket, Duplex);

function readInto(socket, options) {
  const { BufferReader } = require('internal/net/onread');
  if (!BufferReader.accepts(options)) return;
  const setReading = (reading) => (reading ? socket._read() : stopReading(socket));
  socket[STATE].reader = new BufferReader(socket, options, setReading);
}

/** Gives a socket its handle. `onDestroyed` is for the server that counts it. */
function attach(socket, handle, onDestroyed) {
  const state = socket[STATE];
  const { reader } = state;
  socket._handle = handle;
  state.onDestroyed = onDestroyed;
  state.reading = false;
  const end = () => {
    socket.push(null);
    // Or 'end' would wait for a reader even when nothing is left to read.
    socket.read(0);
  };
  handle.start({
    onData(chunk) {
      state.idleTimer?.refresh();
      if (reader !== undefined) return reader.take(chunk);
      socket.bytesRead += chunk.length;
      if (!socket.push(chunk)) stopReading(socket);
    },
    onEnd: reader === undefined ? end : () => reader.end(end),
    onError: (error) => socket.destroy(error),
  });
  if (state.noDelay) handle.setNoDelay(true);
  if (state.keepAliveIdle !== undefined) handle.setKeepAlive(true, state.keepAliveIdle);
  if (state.typeOfService !== 0) handle.setTypeOfService?.(state.typeOfService);
  if (!state.referenced) handle.unref();
  // A read that was asked for earlier had no handle to resume.
  if (socket._readableState.reading) socket._read();
  else if (!socket.isPaused()) socket.read(0);
}

/** Takes the handle away for another process. The socket stays open, and hears nothing more. */
function detach(socket) {
  const state = socket[STATE];
  const { onDestroyed } = state;
  stopReading(socket);
  socket.setTimeout(0);
  socket._handle = null;
  state.onDestroyed = undefined;
  onDestroyed?.();
}

/** Stops reading, and takes the bytes that Node would not have read yet, for another process. */
function takeUnread(socket) {
  stopReading(socket);
  // So that a later read starts the handle again.
  socket._readableState.reading = false;
  const left = socket[STATE].reader?.takeLeft();
  const unread = socket._handle.takeUnread();
  return left?.length > 0 ? Buffer.concat([left, unread]) : unread;
}

function stopReading(socket) {
  socket[STATE].reading = false;
  socket._handle?.pause();
}

function connected(socket, handle) {
  socket.connecting = false;
  socket[STATE].connector = undefined;
  attach(socket, handle);
  socket._unrefTimer();
  socket.emit('connect');
  socket.emit('ready');
}

/** A mock takes the writes, and waits for the attempt to take the handle too. */
const isMocked = (socket) =>
  Object.hasOwn(socket, '_writeGeneric') && socket.listenerCount('connectionAttempt') > 0;

function refuseSecondConnect(socket, { path, host, port }) {
  const cause = addresses.causeOf(addresses.ERRNO[socket.connecting ? 'EALREADY' : 'EISCONN']);
  const error = addresses.socketError(cause, { address: path ?? host, port }, 'connect');
  process.nextTick(() => socket.destroy(error));
  return socket;
}

/** Makes a destroyed socket fit to connect again. */
function reuse(socket) {
  socket._undestroy();
  socket.bytesRead = 0;
  const fresh = { bytesSent: 0, local: undefined, remote: undefined, resetOnClose: false };
  Object.assign(socket[STATE], fresh);
}

function refuseLateWrites() {
  if (!this.allowHalfOpen) this.write = writeAfterPeerEnded;
}

function writeAfterPeerEnded(...args) {
  if (!this.writableEnded) return Duplex.prototype.write.apply(this, args);
  const error = new Error('This socket has been ended by the other party');
  error.code = 'EPIPE';
  if (typeof args.at(-1) === 'function') process.nextTick(args.at(-1), error);
  this.destroy(error);
  return false;
}

function peerOf(socket) {
  const state = socket[STATE];
  return state && (state.remote ??= socket._handle?.remoteAddress());
}

Object.assign(Socket.prototype, {
  connect(...args) {
    if (this[CONNECT_BENEATH]) return this[CONNECT_BENEATH](args);
    const { options, callback } = addresses.connectArguments(args.filter((a) => a !== undefined));
    if (options.port === undefined && (options.path ?? null) === null) {
      const message = 'The "options" or "port" or "path" argument must be specified';
      throw codedError(TypeError, 'ERR_MISSING_ARGS', message);
    }
    const state = this[STATE];
    const { Connector } = require('internal/net/connect');
    const connector = new Connector(this, options, state.blockList, (handle) =>
      connected(this, handle),
    );
    clientSockets.publish({ socket: this });
    if (this.destroyed) reuse(this);
    if (this.write === writeAfterPeerEnded) delete this.write;
    if (callback) this.once('connect', callback);
    if (this.connecting || this._handle) return refuseSecondConnect(this, options);
    this.connecting = true;
    this._unrefTimer();
    state.connector = connector;
    if (isMocked(this)) this._handle = new (require('internal/net/stand-in').StandIn)();
    connector.start();
    return this;
  },

  address() {
    const state = this[STATE];
    return (this._handle && (state.local ??= this._handle.localAddress())) ?? {};
  },

  setNoDelay(enable = true) {
    const noDelay = Boolean(enable);
    if (noDelay !== this[STATE].noDelay) this._handle?.setNoDelay(noDelay);
    this[STATE].noDelay = noDelay;
    return this;
  },

  setKeepAlive(enable, idleMillis) {
    const idle = enable ? Number(idleMillis) || 0 : undefined;
    if (idle !== this[STATE].keepAliveIdle) this._handle?.setKeepAlive(Boolean(enable), idle ?? 0);
    this[STATE].keepAliveIdle = idle;
    return this;
  },

  setTypeOfService(tos) {
    validateInteger(tos, 'tos', 0, 255);
    this._handle?.setTypeOfService?.(tos);
    this[STATE].typeOfService = tos;
    return this;
  },

  getTypeOfService() {
    return this[STATE].typeOfService;
  },

  ref() {
    this[STATE].referenced = true;
    this._handle?.ref();
    return this;
  },

  unref() {
    this[STATE].referenced = false;
    this._handle?.unref();
    return this;
  },

  setTimeout(millis, callback) {
    if (this.destroyed) return this;
    validateNumber(millis, 'msecs');
    if (!(millis >= 0 && Number.isFinite(millis))) {
      throw outOfRange('msecs', 'a non-negative finite number', millis);
    }
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (millis > MAX_DELAY) {
      const problem = `${millis} does not fit into a 32-bit signed integer.`;
      const outcome = `Timer duration was truncated to ${MAX_DELAY}.`;
      process.emitWarning(`${problem}\n${outcome}`, 'TimeoutOverflowWarning');
    }
    const state = this[STATE];
    this.timeout = millis;
    state.idleTimer?.close();
    state.idleTimer =
      millis > 0
        ? timers.setTimeout(() => this._onTimeout(), Math.min(millis, MAX_DELAY)).unref()
        : undefined;
    if (callback) this[millis > 0 ? 'once' : 'off']('timeout', callback);
    return this;
  },

  resetAndDestroy() {
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    if (!this._handle) return this.destroy(closedError());
    if (!this._handle.isTcp) {
      throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    }
    this[STATE].resetOnClose = true;
    return this.destroy();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', () => this.destroy());
  },

  /** Node's name for starting the idle time afresh. */
  _unrefTimer() {
    this[STATE].idleTimer?.refresh();
  },

  /** A long write that is still making its way is no idleness. */
  _onTimeout() {
    const state = this[STATE];
    const unsent = this._handle?.unsent?.() ?? 0;
    if (unsent === 0 || unsent === state.lastUnsent) return this.emit('timeout');
    state.lastUnsent = unsent;
    this._unrefTimer();
  },

  _read() {
    const state = this[STATE];
    if (state.reading || !this._handle) return;
    state.reading = true;
    this._handle.resume();
  },

  _write(chunk, encoding, done) {
    this._writeGeneric(false, chunk, encoding, done);
  },

  _writev(entries, done) {
    this._writeGeneric(true, entries, '', done);
  },

  /** Node's name for where all writes pass, which mocks replace. */
  _writeGeneric(areMany, data, encoding, done) {
    if (areMany) writeMany(this, data, done);
    else writeOne(this, data, encoding, done);
  },

  _final(done) {
    if (this._handle) this._handle.end(done);
    else if (this.connecting) hold(this, done, () => this._final(done));
    else done();
  },

  _destroy(error, done) {
    const state = this[STATE];
    const { _handle: handle, connecting } = this;
    const { connector, onDestroyed } = state;
    const emitClose = () => this.emit('close', Boolean(error));
    this._handle = null;
    this.connecting = false;
    state.idleTimer?.close();
    state.idleTimer = state.connector = state.onDestroyed = undefined;
    connector?.cancel();
    if (handle) {
      handle[state.resetOnClose ? 'reset' : 'close'](emitClose);
    } else if (connecting) {
      const { held } = state;
      state.held = undefined;
      binding('net').inClosePhase(() => {
        const message = 'Socket closed before the connection was established';
        held?.(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
        emitClose();
      });
    }
    done(error);
    if (!handle && !connecting) process.nextTick(emitClose);
    onDestroyed?.();
  },
});

const getters = {
  pending: (socket) => !socket._handle || socket.connecting,
  _connecting: (socket) => socket.connecting,
  bufferSize: (socket) => (socket._handle || socket.connecting ? socket.writableLength : undefined),
  localAddress: (socket) => socket.address().address,
  localPort: (socket) => socket.address().port,
  localFamily: (socket) => socket.address().family,
  remoteAddress: (socket) => peerOf(socket)?.address,
  remotePort: (socket) => peerOf(socket)?.port,
  remoteFamily: (socket) => peerOf(socket)?.family,

  readyState({ connecting, readable, writable }) {
    if (connecting) return 'opening';
    if (readable) return writable ? 'open' : 'readOnly';
    return writable ? 'writeOnly' : 'closed';
  },

  bytesWritten: (socket) =>
    socket.writableBuffer?.reduce(
      (sum, { chunk, encoding }) => sum + Buffer.byteLength(chunk, encoding),
      socket[STATE].bytesSent,
    ),
};
for (const [name, read] of Object.entries(getters)) {
  Object.defineProperty(Socket.prototype, name, {
    get() {
      return read(this);
    },
    configurable: true,
  });
}

/** As it is before any mock has replaced it. */
const { connect } = Socket.prototype;

module.exports = { CONNECT_BENEATH, Socket, connect, attach, detach, takeUnread };
