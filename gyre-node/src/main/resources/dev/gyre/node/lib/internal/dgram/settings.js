// The methods of dgram.Socket that read and change the options of the system's socket.
'use strict';

const { UdpHandle } = require('internal/dgram/handle');
const { running } = require('internal/dgram/socket');
const { codedError, missingArgs } = require('internal/errors');
const { ERRNO, causeOf, isIP, socketError } = require('internal/net/addresses');
const { validateNumber, validateString } = require('internal/validate');

/** Runs `action(handle)`, and words its failure as that of the call `name`. */
function withHandle(socket, name, action) {
  const { handle } = running(socket);
  try {
    if (!handle) throw causeOf(ERRNO.EBADF);
    return action(handle);
  } catch (cause) {
    throw socketError(cause, undefined, name);
  }
}

function setHops(socket, name, setting, hops, fewest) {
  validateNumber(hops, 'ttl');
  withHandle(socket, name, (handle) => {
    if (!(hops >= fewest && hops <= 255)) throw causeOf(ERRNO.EINVAL);
    handle.set(setting, hops);
  });
  return hops;
}

function bufferSize(socket, setting, size) {
  const syscall = setting === 'SEND_BUFFER' ? 'uv_send_buffer_size' : 'uv_recv_buffer_size';
  try {
    return withHandle(socket, syscall, (handle) => {
      if (size >= 2 ** 31) throw causeOf(ERRNO.EINVAL);
      return size ? handle.set(setting, size) : handle.get(setting);
    });
  } catch (error) {
    const { errno, code } = error;
    if (errno === undefined) throw error;
    const message = require('internal/util/system-errors').getSystemErrorMessage(errno);
    const text = `Could not get or set buffer size: ${syscall} returned ${code} (${message})`;
    throw Object.assign(codedError(Error, 'ERR_SOCKET_BUFFER_SIZE', text), {
      name: 'SystemError',
      info: { errno, code, message, syscall },
      ...{ errno, syscall },
    });
  }
}

function setBufferSize(socket, setting, size) {
  if (size >>> 0 !== size) {
    const message = 'Buffer size must be a positive integer';
    throw codedError(TypeError, 'ERR_SOCKET_BAD_BUFFER_SIZE', message);
  }
  bufferSize(socket, setting, size);
}

/** A socket that is not bound yet is bound here, to a port of the system's choice. */
function setMembership(socket, name, group, source, via) {
  const state = running(socket);
  try {
    if (!isIP(group) || (source !== undefined && !isIP(source))) throw causeOf(ERRNO.EINVAL);
    state.handle ??= UdpHandle.open({ address: state.any, port: 0, reuseAddr: true });
    state.handle.setMembership(group, source, via, name.startsWith('add'));
  } catch (cause) {
    throw socketError(cause, undefined, name);
  }
}

for (const name of ['addMembership', 'dropMembership']) {
  exports[name] = function (group, via) {
    running(this);
    if (!group) throw missingArgs('multicastAddress');
    setMembership(this, name, group, undefined, via);
  };
}

for (const name of ['addSourceSpecificMembership', 'dropSourceSpecificMembership']) {
  exports[name] = function (source, group, via) {
    running(this);
    validateString(source, 'sourceAddress');
    validateString(group, 'groupAddress');
    setMembership(this, name, group, source, via);
  };
}

Object.assign(exports, {
  setBroadcast(flag) {
    withHandle(this, 'setBroadcast', (handle) => handle.set('BROADCAST', flag ? 1 : 0));
  },

  setTTL(ttl) {
    return setHops(this, 'setTTL', 'TIME_TO_LIVE', ttl, 1);
  },

  setMulticastTTL(ttl) {
    return setHops(this, 'setMulticastTTL', 'MULTICAST_TIME_TO_LIVE', ttl, -1);
  },

  setMulticastLoopback(flag) {
    const set = (handle) => handle.set('MULTICAST_LOOPBACK', flag ? 1 : 0);
    withHandle(this, 'setMulticastLoopback', set);
    return flag;
  },

  setMulticastInterface(via) {
    running(this);
    validateString(via, 'interfaceAddress');
    withHandle(this, 'setMulticastInterface', (handle) => handle.setInterface(via));
  },

  getRecvBufferSize() {
    return bufferSize(this, 'RECEIVE_BUFFER');
  },

  getSendBufferSize() {
    return bufferSize(this, 'SEND_BUFFER');
  },

  setRecvBufferSize(size) {
    setBufferSize(this, 'RECEIVE_BUFFER', size);
  },

  setSendBufferSize(size) {
    setBufferSize(this, 'SEND_BUFFER', size);
  },
});
