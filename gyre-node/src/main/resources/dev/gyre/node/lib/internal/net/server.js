// net.Server: an EventEmitter that makes sockets of what its listener accepts.
'use strict';

const EventEmitter = require('events');
const { getDefaultHighWaterMark } = require('stream');
const role = require('internal/cluster/role');
const { channel } = require('internal/diagnostics/channel');
const { codedError } = require('internal/errors');
const addresses = require('internal/net/addresses');
const { Listener } = require('internal/net/listener');
const { listenArguments, lookUpPlace } = require('internal/net/places');
const { Socket, attach } = require('internal/net/socket');
const { validateNumber, validateObject } = require('internal/validate');

const STATE = Symbol('server');

const accepted = channel('net.server.socket');
const [listenBegan, listenEnded, listenFailed] = ['asyncStart', 'asyncEnd', 'error'].map((step) =>
  channel(`tracing:net.server.listen:${step}`),
);

function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  EventEmitter.call(this);
  if (typeof options === 'function') [options, listener] = [undefined, options];
  options ??= {};
  validateObject(options, 'options');
  const { keepAliveInitialDelay = 0, highWaterMark = -1 } = options;
  validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  validateNumber(highWaterMark, 'options.highWaterMark');
  this[STATE] = {
    path: null,
    referenced: true,
    /** Changes with each listen and close, which outdates a listen that is still under way. */
    generation: 0,
    /** The children that have been sent connections, each as internal/child/lending has it. */
    borrowers: new Set(),
  };
  this._handle = null;
  this._connections = 0;
  this.allowHalfOpen = options.allowHalfOpen || false;
  this.pauseOnConnect = Boolean(options.pauseOnConnect);
  this.noDelay = Boolean(options.noDelay);
  this.keepAlive = Boolean(options.keepAlive);
  this.keepAliveInitialDelay = Math.trunc(Math.max(keepAliveInitialDelay, 0) / 1000);
  this.highWaterMark = highWaterMark < 0 ? getDefaultHighWaterMark() : highWaterMark;
  if (options.blockList) this.blockList = addresses.blockListOf(options, 'blockList');
  if (typeof listener === 'function') this.on('connection', listener);
}
Object.setPrototypeOf(Server.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Server, EventEmitter);

function open(server, place, exclusive) {
  if (role.isWorker && !exclusive && !place.reusePort) return share(server, place);
  let listener;
  try {
    listener = Listener.open(place);
  } catch (cause) {
    const address = place.fd >= 0 ? undefined : (place.address ?? '::');
    const error = addresses.socketError(cause, { address, port: place.port }, 'listen');
    return process.nextTick(failed, server, error);
  }
  const { address = place.address, family } = listener.address();
  // Node's name for where a server listens, which some tools read.
  server._connectionKey = `${family?.at(-1) ?? -1}:${address}:${place.port}`;
  serve(server, listener);
}

function share(server, place) {
  const { generation } = server[STATE];
  require('cluster')._getServer(server, place, (errno, listener) => {
    if (generation !== server[STATE].generation) listener?.close();
    else if (errno) failed(server, addresses.socketError(addresses.causeOf(errno), place, 'bind'));
    else serve(server, listener);
  });
}

function failed(server, error) {
  listenFailed.publish({ server, error });
  server.emit('error', error);
}

function serve(server, listener) {
  server._handle = listener;
  listener.start(
    (handle) => accept(server, handle),
    (error) => server.emit('error', error),
  );
  if (!server[STATE].referenced) listener.unref();
  listenEnded.publish({ server });
  process.nextTick(() => server._handle === listener && server.emit('listening'));
}

const isFull = (server) => server._connections >= (server.maxConnections ?? Infinity);

function accept(server, handle) {
  if (isFull(server)) return drop(server, handle);
  const peer = server.blockList && handle.remoteAddress();
  if (peer && server.blockList.check(peer.address, peer.family)) return handle.close();
  const { allowHalfOpen, highWaterMark, noDelay, keepAlive } = server;
  const keepAliveInitialDelay = server.keepAliveInitialDelay * 1000;
  const options = { allowHalfOpen, highWaterMark, noDelay, keepAlive, keepAliveInitialDelay };
  const socket = new Socket(options);
  if (server.pauseOnConnect) socket.pause();
  server._connections++;
  socket.server = socket._server = server;
  attach(socket, handle, () => {
    server._connections--;
    closeIfDrained(server);
  });
  server.emit('connection', socket);
  if (accepted.hasSubscribers) accepted.publish({ socket });
}

function drop(server, handle) {
  const [local, remote] = [handle.localAddress(), handle.remoteAddress()];
  handle.close();
  if (!local) return server.emit('drop');
  server.emit('drop', {
    ...{ localAddress: local.address, localPort: local.port, localFamily: local.family },
    ...{ remoteAddress: remote?.address, remotePort: remote?.port, remoteFamily: remote?.family },
  });
}

function closeIfDrained(server) {
  if (server._handle || server._connections > 0 || server[STATE].borrowers.size > 0) return;
  process.nextTick(() => server.emit('close'));
}

function closeOnAbort(server, signal) {
  const { addAbortListener, requireSignal } = require('internal/abort');
  requireSignal(signal, 'options.signal');
  if (signal.aborted) return process.nextTick(() => server.close());
  server.once('close', addAbortListener(signal, () => server.close())[Symbol.dispose]);
}

/** Makes the server count, and wait for, the connections that a child has been sent. */
function lendTo(server, borrower) {
  const { borrowers } = server[STATE];
  if (borrowers.has(borrower)) return;
  borrowers.add(borrower);
  borrower.onGone = () => borrowers.delete(borrower) && closeIfDrained(server);
  if (!server._handle) process.nextTick(() => borrower.recall());
}

Object.defineProperty(Server.prototype, 'listening', {
  get() {
    return Boolean(this._handle);
  },
  configurable: true,
  enumerable: true,
});

Object.assign(Server.prototype, {
  listen(...args) {
    if (this._handle) {
      const message = 'Listen method has been called more than once without closing.';
      throw codedError(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    const { options, callback, listener, place, host } = listenArguments(args);
    listenBegan.publish({ server: this, options });
    const state = this[STATE];
    const generation = ++state.generation;
    state.path = place?.port === -1 ? place.address : null;
    if (options.signal !== undefined) closeOnAbort(this, options.signal);
    if (callback) this.once('listening', callback);
    if (listener) {
      serve(this, listener);
    } else if (host) {
      lookUpPlace(host, place, (error, found) => {
        if (generation !== state.generation) return;
        if (error) this.emit('error', error);
        else open(this, found, options.exclusive);
      });
    } else {
      open(this, place, options.exclusive);
    }
    return this;
  },

  address() {
    return this[STATE].path ?? this._handle?.address() ?? null;
  },

  getConnections(callback) {
    const borrowers = [...this[STATE].borrowers];
    let total = this._connections;
    let left = borrowers.length;
    if (left === 0) process.nextTick(callback, null, total);
    for (const borrower of borrowers) {
      borrower.count((count) => {
        total += count;
        if (--left === 0) process.nextTick(callback, null, total);
      });
    }
    return this;
  },

  close(callback) {
    this[STATE].generation++;
    if (typeof callback === 'function') {
      const notRunning = () =>
        codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.');
      this.once('close', this._handle ? callback : () => callback(notRunning()));
    }
    this._handle?.close();
    this._handle = null;
    closeIfDrained(this);
    for (const borrower of this[STATE].borrowers) borrower.recall();
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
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

  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
});

module.exports = { Server, isFull, lendTo };
