// The handle of a dgram.Socket: one of the loop's UDP sockets, which is always bound.
'use strict';

const { Buffer } = require('buffer');
const { addressOf } = require('internal/net/addresses');

const native = binding('udp');

const SWITCHES = { reuseAddr: 'REUSE_ADDRESS', reusePort: 'REUSE_PORT', ipv6Only: 'IPV6_ONLY' };

/** Its methods throw the binding's errors. */
class UdpHandle {
  unsentBytes = 0;
  unsentCount = 0;

  constructor(socket) {
    this.socket = socket;
  }

  /** `place` has an `fd`; or an `address`, a `port` and any of the SWITCHES. */
  static open(place) {
    if (place.fd >= 0) return new UdpHandle(native.adopt(place.fd));
    const switchedOn = Object.keys(SWITCHES).filter((name) => place[name]);
    const settings = switchedOn.map((name) => SWITCHES[name]);
    return new UdpHandle(native.bind(place.address, place.port, settings));
  }

  /** `dualStack` is as for `addressOf`. */
  start(dualStack, onMessage, onError) {
    native.receive(
      this.socket,
      (bytes, ip, port) => {
        const sender = addressOf([ip, port], dualStack);
        sender.size = bytes.byteLength;
        onMessage(Buffer.from(bytes), sender);
      },
      onError,
    );
  }

  pause() {
    native.pause(this.socket);
  }

  /** Returns true, and never calls back, if the datagram left at once. */
  send(bytes, ip, port, done) {
    if (this.unsentCount === 0 && native.trySend(this.socket, ip, port, bytes)) return true;
    const { byteLength } = bytes;
    native.send(this.socket, ip, port, bytes, (error) => {
      this.unsentBytes -= byteLength;
      this.unsentCount--;
      done(error);
    });
    this.unsentBytes += byteLength;
    this.unsentCount++;
    return false;
  }

  connect(ip, port) {
    native.connect(this.socket, ip, port);
  }

  disconnect() {
    native.disconnect(this.socket);
  }

  address(dualStack) {
    return addressOf(native.address(this.socket), dualStack);
  }

  get(setting) {
    return native.get(this.socket, setting);
  }

  set(setting, value) {
    native.set(this.socket, setting, value);
  }

  setMembership(group, source, via, joins) {
    native.setMembership(this.socket, group, source, via, joins);
  }

  setInterface(via) {
    native.setInterface(this.socket, via);
  }

  ref() {
    native.ref(this.socket);
  }

  unref() {
    native.unref(this.socket);
  }

  close() {
    native.close(this.socket);
  }
}

module.exports = { UdpHandle };
