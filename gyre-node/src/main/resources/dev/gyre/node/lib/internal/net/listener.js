// The handle of a net.Server: a listening socket. A cluster's worker may have a stand-in for it.
'use strict';

const { addressOf, socketError } = require('internal/net/addresses');
const { StreamHandle } = require('internal/net/handle');

const native = binding('listeners');
const handles = binding('net');

const DEFAULT_BACKLOG = 511;

class Listener {
  #address;
  #accepting;
  #onConnection;
  #onError;

  constructor(socket, path) {
    this.socket = socket;
    const bound = path ?? native.address(socket);
    this.#address = typeof bound === 'string' ? bound : addressOf(bound);
  }

  /**
   * Throws the binding's error. `place` has an `fd`; or an `address` and a `port`, which is -1 if
   * the address is a path.
   */
  static open(place) {
    const { fd, address, port, ipv6Only, reusePort } = place;
    const backlog = place.backlog || DEFAULT_BACKLOG;
    if (fd >= 0) return new Listener(native.onDescriptor(fd, backlog));
    if (port >= 0) return new Listener(native.onPort(address, port, backlog, ipv6Only, reusePort));
    const listener = new Listener(native.onPath(address, place.cwd, backlog), address);
    try {
      openToAll(place);
    } catch (error) {
      listener.close();
      throw error;
    }
    return listener;
  }

  get fd() {
    return native.descriptor(this.socket);
  }

  /** A path, or { address, family, port }. */
  address() {
    return typeof this.#address === 'string' ? this.#address : { ...this.#address };
  }

  /** Accepts from now on. A second call takes the connections from the first. */
  start(onConnection, onError) {
    this.#onConnection = onConnection;
    this.#onError = onError;
    const { family } = this.#address;
    this.#accepting ??= native.accept(
      this.socket,
      (stream) => this.#onConnection(new StreamHandle(stream, Boolean(family), family === 'IPv6')),
      (error) => this.#onError(socketError(error)),
    );
  }

  close() {
    native.close(this.socket);
  }

  ref() {
    if (this.#accepting) handles.ref(this.#accepting);
  }

  unref() {
    if (this.#accepting) handles.unref(this.#accepting);
  }
}

function openToAll({ address, cwd, readableAll, writableAll }) {
  const added = (readableAll ? 0o444 : 0) | (writableAll ? 0o222 : 0);
  if (added === 0) return;
  const fs = require('fs');
  const file = require('path').resolve(cwd, address);
  fs.chmodSync(file, fs.statSync(file).mode | added);
}

module.exports = { Listener };
