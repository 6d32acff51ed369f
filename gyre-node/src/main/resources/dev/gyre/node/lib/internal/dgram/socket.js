// dgram.Socket: binding, connecting, sending and closing. Its settings are in ./settings.
'use strict';

const dns = require('dns');
const EventEmitter = require('events');
const role = require('internal/cluster/role');
const { UdpHandle } = require('internal/dgram/handle');
const { alreadyConnected, sendArguments } = require('internal/dgram/send-arguments');
const { channel } = require('internal/diagnostics/channel');
const { codedError } = require('internal/errors');
const addresses = require('internal/net/addresses');
const validate = require('internal/validate');

const { ERRNO, causeOf, socketError } = addresses;

const STATE = Symbol('dgram');
const FAMILIES = {
  udp4: { family: 4, any: '0.0.0.0', loopback: '127.0.0.1' },
  udp6: { family: 6, any: '::', loopback: '::1' },
};

const created = channel('udp.socket');

const notConnected = () => codedError(Error, 'ERR_SOCKET_DGRAM_NOT_CONNECTED', 'Not connected');

function Socket(type, listener) {
  EventEmitter.call(this);
  const options = typeof type === 'object' && type !== null ? type : { type };
  const { lookup = dns.lookup, recvBufferSize, sendBufferSize, signal } = options;
  validate.validateFunction(lookup, 'lookup');
  if (options.type !== 'udp4' && options.type !== 'udp6') {
    const message = 'Bad socket type specified. Valid types are: udp4, udp6';
    throw codedError(TypeError, 'ERR_SOCKET_BAD_TYPE', message);
  }
  for (const [name, size] of Object.entries({ recvBufferSize, sendBufferSize })) {
    if (size) validate.validateInteger(size, `options.${name}`, 0, 2 ** 32 - 1);
  }
  this.type = options.type;
  const { reuseAddr, reusePort, ipv6Only } = options;
  this[STATE] = {
    ...FAMILIES[options.type],
    ...{ lookup, recvBufferSize, sendBufferSize, reuseAddr, reusePort, ipv6Only },
    receiveBlockList: addresses.blockListOf(options, 'receiveBlockList'),
    sendBlockList: addresses.blockListOf(options, 'sendBlockList'),
    /** 'unbound', 'binding', 'bound' or 'closed'. */
    stage: 'unbound',
    handle: null,
    /** What waits for the socket to be bound. */
    waiting: undefined,
    connecting: false,
    peer: undefined,
    referenced: true,
  };
  if (typeof listener === 'function') this.on('message', listener);
  if (signal !== undefined) closeOnAbort(this, signal);
  created.publish({ socket: this });
}
Object.setPrototypeOf(Socket.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Socket, EventEmitter);

function closeOnAbort(socket, signal) {
  const { addAbortListener, requireSignal } = require('internal/abort');
  requireSignal(signal, 'options.signal');
  const close = () => socket[STATE].stage === 'closed' || socket.close();
  if (signal.aborted) close();
  else socket.once('close', addAbortListener(signal, close)[Symbol.dispose]);
}

/** The state of a socket that is not closed. */
function running(socket) {
  if (socket[STATE].stage !== 'closed') return socket[STATE];
  throw codedError(Error, 'ERR_SOCKET_DGRAM_NOT_RUNNING', 'Not running');
}

/** Throws as the system would for an address of the other family. */
function checkFamily(state, ip) {
  if (addresses.isIP(ip) !== state.family) throw causeOf(ERRNO.EINVAL);
}

function bindTo(socket, place, exclusive) {
  const state = socket[STATE];
  const where = place.fd >= 0 ? undefined : place;
  if (role.isWorker && !exclusive && !state.reusePort) {
    return require('cluster')._getServer(socket, place, (errno, handle) => {
      if (state.stage === 'closed') handle?.close();
      else if (errno) bindFailed(socket, socketError(causeOf(errno), where, 'bind'));
      else bound(socket, handle);
    });
  }
  let handle;
  try {
    if (where) checkFamily(state, place.address);
    handle = state.handle ?? UdpHandle.open(place);
    // Joining a group has bound it already, to a port of the system's choice.
    if (state.handle && place.port !== 0) throw causeOf(ERRNO.EINVAL);
  } catch (cause) {
    if (where) return bindFailed(socket, socketError(cause, where, 'bind'));
    state.stage = 'unbound';
    throw descriptorError(cause);
  }
  bound(socket, handle);
}

const descriptorError = (cause) =>
  ['ENOTSOCK', 'EINVAL', 'EBADF'].includes(cause.code)
    ? codedError(TypeError, 'ERR_INVALID_FD_TYPE', 'Unsupported fd type: UNKNOWN')
    : socketError(cause, undefined, 'open');

function bindFailed(socket, error) {
  socket[STATE].stage = 'unbound';
  socket[STATE].connecting = false;
  const waiting = takeWaiting(socket);
  socket.emit('error', error);
  if (waiting.some(({ evenIfUnbound }) => evenIfUnbound)) shut(socket);
}

function bound(socket, handle) {
  const state = socket[STATE];
  state.stage = 'bound';
  state.handle = handle;
  handle.start(
    state.family === 6,
    (message, sender) => {
      if (state.receiveBlockList?.check(sender.address, sender.family)) return;
      socket.emit('message', message, sender);
    },
    (error) => socket.emit('error', socketError(error)),
  );
  if (!state.referenced) handle.unref();
  if (state.recvBufferSize) socket.setRecvBufferSize(state.recvBufferSize);
  if (state.sendBufferSize) socket.setSendBufferSize(state.sendBufferSize);
  socket.emit('listening');
  for (const { proceed } of takeWaiting(socket)) proceed();
}

function takeWaiting(socket) {
  const { waiting = [] } = socket[STATE];
  socket[STATE].waiting = undefined;
  return waiting;
}

function whenBound(socket, proceed) {
  const state = socket[STATE];
  if (state.stage === 'unbound') socket.bind({ port: 0, exclusive: true });
  if (state.stage === 'bound') proceed();
  else (state.waiting ??= []).push({ proceed });
}

function lookUp(state, address, done) {
  state.lookup.call(undefined, address || state.loopback, state.family, done);
}

function transmit(socket, ip, { bytes, port, address, callback }) {
  const state = socket[STATE];
  if (state.stage === 'closed') return;
  // As in Node, a failure to send is for the callback alone.
  const done = (cause) =>
    cause
      ? callback?.(socketError(cause, port && { address, port }, 'send'))
      : callback?.(null, bytes.length);
  try {
    const blocked = addresses.blockedError(state.sendBlockList, ip);
    if (blocked) throw blocked;
    checkFamily(state, ip);
    if (state.handle.send(bytes, ip, port ?? state.peer.port, done)) process.nextTick(done);
  } catch (cause) {
    process.nextTick(done, cause);
  }
}

function connectTo(socket, ip, port, address) {
  const state = socket[STATE];
  try {
    checkFamily(state, ip);
    state.handle.connect(ip, port);
  } catch (cause) {
    return socketError(cause, { address, port }, 'connect');
  }
  state.peer = addresses.addressOf([ip, port]);
}

function shut(socket) {
  const state = socket[STATE];
  if (state.stage === 'closed') return;
  state.handle?.close();
  state.handle = null;
  state.stage = 'closed';
  process.nextTick(() => socket.emit('close'));
}

Object.assign(Socket.prototype, {
  bind(...args) {
    const state = running(this);
    if (state.stage !== 'unbound') {
      throw codedError(Error, 'ERR_SOCKET_ALREADY_BOUND', 'Socket is already bound');
    }
    const callback = typeof args.at(-1) === 'function' && args.pop();
    const [first, second] = args;
    const isOptions = typeof first === 'object' && first !== null;
    const { fd, port, address, exclusive } = isOptions ? first : { port: first, address: second };
    const { reuseAddr, reusePort } = state;
    const place = { port: addresses.portOf(port || 0), addressType: this.type };
    state.stage = 'binding';
    if (callback) {
      const forget = () => this.off('listening', callback);
      this.once('listening', callback).once(EventEmitter.errorMonitor, forget);
      this.prependOnceListener('listening', () => this.off(EventEmitter.errorMonitor, forget));
    }
    if (first instanceof UdpHandle) {
      bound(this, first);
    } else if (Number.isInteger(fd) && fd > 0) {
      bindTo(this, { ...place, address: null, fd }, exclusive);
    } else {
      lookUp(state, address || state.any, (error, ip) => {
        if (state.stage === 'closed') return;
        if (error) return bindFailed(this, error);
        const ipv6Only = state.ipv6Only && state.family === 6;
        bindTo(this, { ...place, address: ip, reuseAddr, reusePort, ipv6Only }, exclusive);
      });
    }
    return this;
  },

  connect(port, address = '', callback = undefined) {
    port = addresses.portOf(port, 'Port', 1);
    if (typeof address === 'function') [address, callback] = ['', address];
    validate.validateString(address, 'address');
    const state = running(this);
    if (state.connecting || state.peer) throw alreadyConnected();
    state.connecting = true;
    const found = (failure, ip) => {
      if (state.stage === 'closed') return;
      state.connecting = false;
      const error =
        failure ||
        addresses.blockedError(state.sendBlockList, ip) ||
        connectTo(this, ip, port, address);
      if (!error && callback) this.once('connect', callback);
      if (!error) process.nextTick(() => this.emit('connect'));
      else process.nextTick(() => (callback ? callback(error) : this.emit('error', error)));
    };
    whenBound(this, () => lookUp(state, address, found));
  },

  disconnect() {
    const state = running(this);
    if (!state.peer) throw notConnected();
    state.handle.disconnect();
    state.peer = undefined;
  },

  send(message, ...rest) {
    const datagram = sendArguments(this[STATE].peer !== undefined, message, rest);
    const state = running(this);
    if (state.peer) return transmit(this, state.peer.address, datagram);
    const found = (error, ip) => {
      if (!error) transmit(this, ip, datagram);
      else process.nextTick(datagram.callback ?? (() => this.emit('error', error)), error);
    };
    whenBound(this, () => lookUp(state, datagram.address, found));
  },

  sendto(message, offset, length, port, address, callback) {
    validate.validateNumber(offset, 'offset');
    validate.validateNumber(length, 'length');
    validate.validateNumber(port, 'port');
    validate.validateString(address, 'address');
    this.send(message, offset, length, port, address, callback);
  },

  close(callback) {
    const { waiting } = running(this);
    if (typeof callback === 'function') this.on('close', callback);
    if (waiting) waiting.push({ proceed: () => shut(this), evenIfUnbound: true });
    else shut(this);
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this[STATE].stage !== 'closed') await new Promise((resolve) => this.close(resolve));
  },

  address() {
    const { handle, family } = running(this);
    if (!handle) throw socketError(causeOf(ERRNO.EBADF), undefined, 'getsockname');
    return handle.address(family === 6);
  },

  remoteAddress() {
    const { peer } = running(this);
    if (!peer) throw notConnected();
    return { ...peer };
  },

  ref() {
    this[STATE].referenced = true;
    this[STATE].handle?.ref();
    return this;
  },

  unref() {
    this[STATE].referenced = false;
    this[STATE].handle?.unref();
    return this;
  },

  getSendQueueSize() {
    return this[STATE].handle?.unsentBytes ?? 0;
  },

  getSendQueueCount() {
    return this[STATE].handle?.unsentCount ?? 0;
  },
});

module.exports = { STATE, Socket, running };
