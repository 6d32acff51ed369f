// net.Server: an EventEmitter over one of the loop's TCP servers.
'use strict';

const EventEmitter = require('events');
const { codedError } = require('internal/errors');
const addresses = require('internal/net/addresses');
const { Socket, adopt } = require('internal/net/socket');
const { validateObject } = require('internal/validate');

const native = binding('net');

const DEFAULT_BACKLOG = 511;

class Server extends EventEmitter {
  #options;
  #handle;
  #address = null;
  #connections = 0;
  #referenced = true;
  /** Changes with each listen and close, which outdates a look-up that is still under way. */
  #generation = 0;

  constructor(options, listener) {
    super();
    if (typeof options === 'function') [options, listener] = [undefined, options];
    this.#options = options ?? {};
    validateObject(this.#options, 'options');
    addresses.refuseOptions(this.#options, ['blockList']);
    if (listener) this.on('connection', listener);
  }

  get listening() {
    return this.#handle !== undefined;
  }

  listen(...args) {
    const { options, callback } = addresses.connectArguments(args);
    addresses.refuseOptions(options, ['path', 'fd', 'ipv6Only', 'reusePort']);
    if (this.listening) {
      const message = 'Listen method has been called more than once without closing.';
      throw codedError(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    const port = addresses.portOf(options.port ?? 0);
    const backlog = options.backlog || DEFAULT_BACKLOG;
    const generation = ++this.#generation;
    if (callback) this.once('listening', callback);
    options.signal?.addEventListener('abort', () => this.close(), { once: true });
    if (options.signal?.aborted) return this.close();
    if (!options.host) {
      this.#bind(undefined, port, backlog);
      return this;
    }
    require('dns').lookup(options.host, (error, ip) => {
      if (generation !== this.#generation) return;
      if (error) this.emit('error', error);
      else this.#bind(ip, port, backlog);
    });
    return this;
  }

  address() {
    return this.#address && { ...this.#address };
  }

  getConnections(callback) {
    process.nextTick(callback, null, this.#connections);
    return this;
  }

  close(callback) {
    this.#generation++;
    if (typeof callback === 'function') {
      const notRunning = () =>
        codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.');
      this.once('close', this.listening ? callback : () => callback(notRunning()));
    }
    if (this.listening) native.close(this.#handle);
    this.#handle = undefined;
    this.#address = null;
    this.#closeIfDrained();
    return this;
  }

  async [Symbol.asyncDispose]() {
    if (this.listening) await new Promise((resolve) => this.close(resolve));
  }

  ref() {
    this.#referenced = true;
    if (this.listening) native.ref(this.#handle);
    return this;
  }

  unref() {
    this.#referenced = false;
    if (this.listening) native.unref(this.#handle);
    return this;
  }

  #bind(ip, port, backlog) {
    const handle = native.listen(
      ip,
      port,
      backlog,
      (connection) => this.#accept(connection),
      (error) => this.emit('error', addresses.socketError(error, { address: ip ?? '::', port })),
    );
    const bound = native.serverAddress(handle);
    if (bound === undefined) return native.close(handle);
    this.#handle = handle;
    this.#address = addresses.addressOf(bound);
    if (!this.#referenced) native.unref(handle);
    process.nextTick(() => this.#handle === handle && this.emit('listening'));
  }

  #accept(connection) {
    const full = this.#connections >= (this.maxConnections ?? Infinity);
    const socket = new Socket(this.#options);
    if (full || this.#options.pauseOnConnect) socket.pause();
    this.#connections++;
    adopt(socket, connection, this.#address.family === 'IPv6', () => {
      this.#connections--;
      this.#closeIfDrained();
    });
    if (full) return this.#drop(socket);
    socket.server = this;
    this.emit('connection', socket);
  }

  #drop(socket) {
    const { localAddress, localPort, localFamily, remoteAddress, remotePort, remoteFamily } =
      socket;
    socket.destroy();
    const local = { localAddress, localPort, localFamily };
    this.emit('drop', { ...local, remoteAddress, remotePort, remoteFamily });
  }

  #closeIfDrained() {
    if (!this.listening && this.#connections === 0) process.nextTick(() => this.emit('close'));
  }
}

module.exports = { Server };
