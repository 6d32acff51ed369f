// net.Server: an EventEmitter over one of the loop's TCP servers.
'use strict';

const EventEmitter = require('events');
const { codedError } = require('internal/errors');
const addresses = require('internal/net/addresses');
const { StreamHandle } = require('internal/net/handle');
const { Socket, attach } = require('internal/net/socket');
const { validateObject } = require('internal/validate');

const native = binding('net');

const DEFAULT_BACKLOG = 511;

const STATE = Symbol('server');

function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  EventEmitter.call(this);
  if (typeof options === 'function') [options, listener] = [undefined, options];
  options ??= {};
  validateObject(options, 'options');
  addresses.refuseOptions(options, ['blockList']);
  // The generation changes with each listen and close, which outdates a look-up under way.
  this[STATE] = { address: null, referenced: true, generation: 0 };
  this._handle = null;
  this._connections = 0;
  this.allowHalfOpen = options.allowHalfOpen || false;
  this.pauseOnConnect = Boolean(options.pauseOnConnect);
  this.noDelay = Boolean(options.noDelay);
  this.keepAlive = Boolean(options.keepAlive);
  this.keepAliveInitialDelay = ~~(options.keepAliveInitialDelay / 1000);
  this.highWaterMark = options.highWaterMark;
  if (typeof listener === 'function') this.on('connection', listener);
}
Object.setPrototypeOf(Server.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Server, EventEmitter);

function bind(server, ip, port, backlog) {
  const handle = native.listen(
    ip,
    port,
    backlog,
    (stream) => accept(server, new StreamHandle(stream, true, server.address().family === 'IPv6')),
    (error) => server.emit('error', addresses.socketError(error, { address: ip ?? '::', port })),
  );
  const bound = native.serverAddress(handle);
  if (bound === undefined) return native.close(handle);
  server._handle = handle;
  server[STATE].address = addresses.addressOf(bound);
  if (!server[STATE].referenced) native.unref(handle);
  process.nextTick(() => server._handle === handle && server.emit('listening'));
}

function accept(server, handle) {
  if (server._connections >= (server.maxConnections ?? Infinity)) return drop(server, handle);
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
}

function drop(server, handle) {
  const [local, remote] = [handle.localAddress(), handle.remoteAddress()];
  handle.close();
  server.emit('drop', {
    ...{ localAddress: local?.address, localPort: local?.port, localFamily: local?.family },
    ...{ remoteAddress: remote?.address, remotePort: remote?.port, remoteFamily: remote?.family },
  });
}

function closeIfDrained(server) {
  if (!server._handle && server._connections === 0) process.nextTick(() => server.emit('close'));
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
    const { options, callback } = addresses.connectArguments(args);
    addresses.refuseOptions(options, ['path', 'fd', 'ipv6Only', 'reusePort']);
    if (this._handle) {
      const message = 'Listen method has been called more than once without closing.';
      throw codedError(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    const port = addresses.portOf(options.port ?? 0);
    const backlog = options.backlog || DEFAULT_BACKLOG;
    const generation = ++this[STATE].generation;
    if (callback) this.once('listening', callback);
    options.signal?.addEventListener('abort', () => this.close(), { once: true });
    if (options.signal?.aborted) return this.close();
    if (!options.host) {
      bind(this, undefined, port, backlog);
      return this;
    }
    require('dns').lookup(options.host, (error, ip) => {
      if (generation !== this[STATE].generation) return;
      if (error) this.emit('error', error);
      else bind(this, ip, port, backlog);
    });
    return this;
  },

  address() {
    return this._handle && { ...this[STATE].address };
  },

  getConnections(callback) {
    process.nextTick(callback, null, this._connections);
    return this;
  },

  close(callback) {
    this[STATE].generation++;
    if (typeof callback === 'function') {
      const notRunning = () =>
        codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.');
      this.once('close', this._handle ? callback : () => callback(notRunning()));
    }
    if (this._handle) native.close(this._handle);
    this._handle = null;
    closeIfDrained(this);
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },

  ref() {
    this[STATE].referenced = true;
    if (this._handle) native.ref(this._handle);
    return this;
  },

  unref() {
    this[STATE].referenced = false;
    if (this._handle) native.unref(this._handle);
    return this;
  },

  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
});

module.exports = { Server };
