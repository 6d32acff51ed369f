// tls.TLSSocket: a net.Socket whose handle is a TLS session.
'use strict';

const { Buffer } = require('buffer');
const net = require('net');
const { Duplex } = require('stream');
const { codedError, defineUnsupported, invalidArgType, unsupported } = require('internal/errors');
const { attach } = require('internal/net/socket');
const { contextOf } = require('internal/tls/context');
const { TlsHandle } = require('internal/tls/handle');
const { validateInteger, validateString } = require('internal/validate');

const native = binding('tls');
const certificates = () => require('internal/crypto/certificates');

const STATE = Symbol('tls');

/** ALPN names come as an array, or in the protocol's form: each after its length. */
function protocolsOf(given) {
  if (Array.isArray(given)) {
    return given.map((name, index) => {
      const bytes = Buffer.from(name);
      validateInteger(bytes.length, `byte length of ALPNProtocols[${index}]`, 1, 255);
      return bytes.latin1Slice();
    });
  }
  if (!ArrayBuffer.isView(given)) return [];
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.byteLength);
  const names = [];
  for (let at = 0; at < bytes.length; at += bytes[at] + 1) {
    names.push(bytes.toString('latin1', at + 1, at + 1 + bytes[at]));
  }
  return names;
}

/** The JDK hands out no secrets, and staples only what it has fetched itself. */
function refuseUnheardEvent(event) {
  if (this.destroyed) return;
  if (event === 'keylog' || event === 'OCSPRequest') throw unsupported(`the TLS event '${event}'`);
}

/** `hooks` are how tls.connect and a server judge the handshake before anyone hears of it. */
function TLSSocket(socket, options = {}, hooks = {}) {
  if (!(this instanceof TLSSocket)) return new TLSSocket(socket, options);
  if (socket && !(socket instanceof Duplex) && typeof socket.pipe !== 'function') {
    throw invalidArgType('socket', 'an instance of Duplex', socket);
  }
  const foreign = ['enableTrace', 'pskCallback'].find((name) => options[name]);
  if (foreign) throw unsupported(`the TLS option ${foreign}`);
  const context = contextOf(options.secureContext ?? options);
  const { highWaterMark, signal, onread } = options;
  const allowHalfOpen = socket ? socket.allowHalfOpen : options.allowHalfOpen;
  net.Socket.call(this, { allowHalfOpen, highWaterMark, signal, onread });
  const stream = socket ?? new net.Socket({ blockList: options.blockList });
  const handle = new TlsHandle(stream, {
    onHello: options.isServer ? (hello) => chooseContext(this, hello) : undefined,
    onWanted: () => beginAsClient(this),
    onSecure: () => secured(this),
    onUnreadAlert: () => confirmBeforeEnd(this),
    awaitsHalfClose: () => options.isServer && !this.allowHalfOpen,
    onHangUp: () => this.destroy(hooks.hangUpError?.()),
    onClose: () => this.destroy(),
  });
  const protocols = protocolsOf(options.ALPNProtocols);
  Object.defineProperty(this, STATE, {
    value: { options, hooks, context, stream, handle, protocols },
  });
  this.encrypted = true;
  this.authorized = false;
  this.authorizationError = null;
  this.alpnProtocol = null;
  this.servername = null;
  this.secureConnecting = true;
  this.server = options.server ?? null;
  this.on('newListener', refuseUnheardEvent);
  if (options.pauseOnConnect) this.pause();
  attach(this, handle);
  followConnecting(this, stream);
}
Object.setPrototypeOf(TLSSocket.prototype, net.Socket.prototype);
Object.setPrototypeOf(TLSSocket, net.Socket);

function followConnecting(socket, stream) {
  socket.connecting = Boolean(stream.connecting || stream.pending);
  // One that a program wraps around a stream by itself waits for its first write.
  if (!socket.connecting)
    return socket[STATE].hooks.onAccepted && process.nextTick(beginAsClient, socket);
  stream.on('lookup', (...outcome) => socket.emit('lookup', ...outcome));
  stream.once('connect', () => {
    socket.connecting = false;
    socket.emit('connect');
    socket.emit('ready');
    beginAsClient(socket);
  });
}

/**
 * Reading TLS 1.2's last alert ends the output too, so that waits until 'end' is due. A socket that
 * may still answer takes the end on trust, and reads the alert when it ends itself.
 */
function confirmBeforeEnd(socket) {
  const { handle } = socket[STATE];
  const { emit } = socket;
  socket.emit = function (event, ...args) {
    const mayAnswer = this.allowHalfOpen || this.writableLength > 0 || handle.isHalfClosedByClient;
    if (event === 'end' && !mayAnswer && !handle.confirmEnd()) return false;
    return emit.call(this, event, ...args);
  };
}

function beginAsClient(socket) {
  const state = socket[STATE];
  if (state.options.isServer || state.hasBegun || socket.connecting) return;
  state.hasBegun = true;
  const name = state.options.servername;
  socket.servername = name || false;
  const indicated = name && !net.isIP(name) ? name.replace(/\.$/, '') : undefined;
  const leastPrimeBits = Math.min(Math.ceil(state.options.minDHSize ?? 0), 2 ** 31 - 1);
  state.handle.begin((session) =>
    native.beginAsClient(session, state.context.jdk, state.protocols, indicated, leastPrimeBits),
  );
}

function chooseContext(socket, hello) {
  const state = socket[STATE];
  const { SNICallback } = state.options;
  socket.servername = hello.servername || false;
  if (!SNICallback || !hello.servername) return beginAsServer(socket, hello);
  let answered = false;
  SNICallback.call(socket, hello.servername, (error, context) => {
    if (answered)
      error = codedError(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times');
    answered = true;
    if (error) return socket.destroy(error);
    if (context) state.context = contextOf(context);
    beginAsServer(socket, hello);
  });
}

function beginAsServer(socket, hello) {
  const state = socket[STATE];
  const { ALPNCallback, requestCert, rejectUnauthorized } = state.options;
  if (ALPNCallback && hello.protocols.length > 0) {
    const chosen = ALPNCallback.call(socket, {
      servername: socket.servername,
      protocols: hello.protocols,
    });
    if (!hello.protocols.includes(chosen)) {
      const message = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols (${hello.protocols.join(', ')})`;
      return socket.destroy(codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_INVALID_RESULT', message));
    }
    state.protocols = [chosen];
  }
  state.handle.begin((session) =>
    native.beginAsServer(
      session,
      state.context.jdk,
      state.protocols,
      requestCert,
      rejectUnauthorized,
    ),
  );
}

function secured(socket) {
  const state = socket[STATE];
  const { isServer, requestCert, rejectUnauthorized } = state.options;
  state.negotiated = native.negotiated(state.handle.session);
  socket.alpnProtocol = state.negotiated.protocol || false;
  if (!isServer && state.options.requestOCSP) {
    const response = native.ocspResponse(state.handle.session);
    socket.emit('OCSPResponse', response ? Buffer.from(response) : null);
    if (socket.destroyed) return;
  }
  if (!isServer || requestCert) {
    const isPeerFor = (name) => native.isPeerFor(state.handle.session, name);
    const fault =
      native.fault(state.handle.session, state.context.check) ??
      state.hooks.faultOfName?.(isPeerFor);
    socket.authorized = !fault;
    if (fault) socket.authorizationError = fault.code || fault.message;
    // A server's program hears of a refused client as a hang-up.
    if (fault && rejectUnauthorized) return socket.destroy(isServer ? undefined : fault);
  }
  socket.secureConnecting = false;
  state.hooks.onAccepted?.();
  socket.emit('secure');
}

function chainOf(socket, ask) {
  const { handle, context } = socket[STATE];
  if (!handle.secure) return [];
  return ask === native.peerPath ? ask(handle.session, context.check) : ask(handle.session);
}

Object.assign(TLSSocket.prototype, {
  connect(...args) {
    const callback = typeof args.at(-1) === 'function' && args.pop();
    if (callback) this.once('connect', callback);
    this[STATE].stream.connect(...args);
    return this;
  },

  _start() {
    beginAsClient(this);
  },

  setServername(name) {
    validateString(name, 'name');
    this[STATE].options = { ...this[STATE].options, servername: name };
  },

  setKeyCert(context) {
    this[STATE].context = contextOf(context);
  },

  getPeerCertificate(detailed) {
    if (this.destroyed) return null;
    const path = chainOf(this, native.peerPath);
    if (!detailed) return path.length === 0 ? {} : certificates().describe(path[0]);
    const described = path.map(certificates().describe);
    described.forEach((certificate, index) => {
      const isRoot = JSON.stringify(certificate.subject) === JSON.stringify(certificate.issuer);
      const issuer = described[index + 1] ?? (isRoot && certificate);
      if (issuer) certificate.issuerCertificate = issuer;
    });
    return described[0] ?? {};
  },

  getCertificate() {
    if (this.destroyed) return null;
    const [own] = chainOf(this, native.ownChain);
    return own === undefined ? {} : certificates().describe(own);
  },

  getPeerX509Certificate() {
    return certificates().ofChain(chainOf(this, native.peerPath));
  },

  getX509Certificate() {
    return certificates().ofChain(chainOf(this, native.ownChain).slice(0, 1));
  },

  getCipher() {
    const { name, standardName, version } = this[STATE].negotiated ?? {};
    return this.destroyed ? null : name && { name, standardName, version };
  },

  getProtocol() {
    return this.destroyed ? null : (this[STATE].negotiated?.version ?? 'unknown');
  },

  isSessionReused() {
    return this[STATE].negotiated?.resumed ?? false;
  },

  /** The JDK cannot hand a session out, so there is never one to resume from. */
  getSession() {},
  getTLSTicket() {},

  /** It is always off. */
  disableRenegotiation() {},

  exportKeyingMaterial(length, label, context) {
    validateInteger(length, 'length', 1, 2 ** 32 - 1);
    validateString(label, 'label');
    if (context !== undefined && !ArrayBuffer.isView(context)) {
      throw invalidArgType('context', 'an instance of Buffer, TypedArray, or DataView', context);
    }
    const { handle } = this[STATE];
    if (!handle.secure) {
      const message = 'TLS socket connection must be securely established';
      throw codedError(Error, 'ERR_TLS_INVALID_STATE', message);
    }
    return Buffer.from(native.exportKeyingMaterial(handle.session, label, context, length));
  },
});
defineUnsupported(TLSSocket.prototype, 'TLSSocket', [
  'enableTrace',
  'getEphemeralKeyInfo',
  'getFinished',
  'getPeerFinished',
  'getSharedSigalgs',
  'renegotiate',
  'setMaxSendFragment',
  'setSession',
]);

module.exports = { TLSSocket, refuseUnheardEvent };
