// Sockets and servers on their way to another process. A parcel has the `label` of its message, the
// binding's `socket`, and steps for when it will `depart` and for its `release` by the channel. The
// first returns the bytes that this process has read ahead, which travel in the label.
'use strict';

const lending = require('internal/child/lending');
const { UdpHandle } = require('internal/dgram/handle');
const { codedError } = require('internal/errors');
const { StreamHandle } = require('internal/net/handle');
const { Listener } = require('internal/net/listener');
const { Server } = require('internal/net/server');
const { Socket, attach, detach, takeUnread } = require('internal/net/socket');

const nothing = () => {};

const cannotSend = () =>
  codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');

/** Undefined for a socket that is closed, whose message then goes alone. */
function parcel(type, handle, details, steps) {
  if (!handle) return undefined;
  const socket = handle.stream ?? handle.socket;
  if (socket === undefined) throw cannotSend();
  const label = { cmd: 'NODE_HANDLE', type, dualStack: handle.dualStack, ...details };
  return { label, socket, depart: nothing, release: nothing, ...steps };
}

function packSocket(owner, socket, options) {
  const { _handle: handle, server } = socket;
  if (handle && !(handle instanceof StreamHandle)) throw cannotSend();
  const key = handle && server ? lending.lend(owner, server) : undefined;
  if (options?.keepOpen) {
    // One that goes on reading gets those bytes itself.
    const depart = () => (socket.readableFlowing ? undefined : takeUnread(socket));
    return parcel('net.Socket', handle, { key }, { depart });
  }
  function depart() {
    const unread = takeUnread(socket);
    detach(socket);
    return unread;
  }
  return parcel('net.Socket', handle, { key }, { depart, release: () => handle.close() });
}

exports.pack = function pack(owner, sent, options) {
  if (sent instanceof Socket) return packSocket(owner, sent, options);
  if (sent instanceof Server) return parcel('net.Server', sent._handle);
  if (sent instanceof StreamHandle || sent instanceof Listener) return parcel('net.Native', sent);
  if (sent instanceof UdpHandle) return parcel('dgram.Native', sent);
  const { STATE, Socket: UdpSocket } = require('internal/dgram/socket');
  if (!(sent instanceof UdpSocket)) throw cannotSend();
  return parcel('dgram.Socket', sent[STATE].handle, { dgramType: sent.type });
};

function handleOf([kind, socket], { dualStack }) {
  if (kind === 'listener') return new Listener(socket);
  if (kind === 'udp') return new UdpHandle(socket);
  return StreamHandle.of(socket, dualStack);
}

exports.unpack = function unpack(owner, { label, enclosed }) {
  const handle = handleOf(enclosed, label);
  if (label.type === 'net.Server') return new Server().listen(handle);
  if (label.type === 'dgram.Socket') {
    return require('dgram').createSocket(label.dgramType).bind(handle);
  }
  if (label.type !== 'net.Socket') return handle;
  if (label.unread) handle.unshift(require('buffer').Buffer.from(label.unread, 'base64'));
  const socket = new Socket();
  attach(socket, handle, label.key ? lending.borrow(owner, label.key) : undefined);
  return socket;
};

exports.writeOff = lending.writeOff;

exports.warnOfLoss = () =>
  process.emitWarning(
    'Handle did not reach the receiving process correctly',
    'SentHandleNotReceivedWarning',
  );
