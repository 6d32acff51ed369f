// tls.TLSSocket: a net.Socket whose handle is a TLS session.
'use strict';

const { Buffer } = require('buffer');
const net = require('net');
const { Duplex } = require('stream');
const { codedError, defineUnsupported, invalidArgType, unsupported } = require('internal/errors');
const { CONNECT_BENEATH, attach, connect } = require('internal/net/socket');
const { protocolsOf } = require('internal/tls/protocols');
const { contextOf } = require('internal/tls/context');
const { TlsHandle } = require('internal/tls/handle');
const sessions = require('internal/tls/sessions');
const { validateInteger, validateString } = require('internal/validate');

const native = binding('tls');
const certificates = () => require('internal/crypto/certificates');

const STATE = Symbol('tls');
/** Mocks find the options by this description. */
const CONNECT_OPTIONS = Symbol('connect-options');

const isKnownToMock = (socket) =>
  Object.getOwnPropertySymbols(socket).some((key) => key.description === 'kPatched');

/** The JDK hands out no secrets, and staples only what it has fetched itself. */
function refuseUnheardEvent(event) {
  // A mock that lets a connection through listens for everything, to hand it on.
  if (this.destroyed || isKnownToMock(this)) return;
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
  const protocols = protocolsOf(options.ALPNProtocols);
  const state = { options, hooks, context, stream, protocols, offered: options.session };
  Object.defineProperties(this, {
    [STATE]: { value: state },
    [CONNECT_OPTIONS]: { value: options },
  });
  const handle = (state.handle = this._wrapHandle(socket ?? null, socket?._handle));
  this.encrypted = true;
  this.authorized = false;
  this.authorizationError = null;
  this.alpnProtocol = null;
  this.servername = null;
  this.secureConnecting = true;
  this._secureEstablished = false;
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
    return socket[STATE].hooks.onAccepted && process.nextTick(() => socket._start());
  stream.on('lookup', (...outcome) => socket.emit('lookup', ...outcome));
  stream.once('connect', () => {
    connected(socket);
    socket._start();
  });
}

function connected(socket) {
  socket.connecting = false;
  socket.emit('connect');
  socket.emit('ready');
}

function ownHandle(socket) {
  const { stream, options, hooks } = socket[STATE];
  return new TlsHandle(stream, {
    socket,
    onHello: options.isServer ? (hello) => chooseContext(socket, hello) : undefined,
    onWanted: () => beginAsClient(socket),
    onSecure: () => secured(socket),
    onRecords: () => offerSession(socket),
    onUnreadAlert: () => confirmBeforeEnd(socket),
    awaitsHalfClose: () => options.isServer && !socket.allowHalfOpen,
    onHangUp: () => socket.destroy(hooks.hangUpError?.()),
    onClose: () => socket.destroy(),
  });
}

/** A mock either plays the handshake, or swaps in the handle of a real socket and emits 'secure'. */
function standInFor(socket) {
  const state = socket[STATE];
  const standIn = new (require('internal/net/stand-in').StandIn)(() => {
    state.negotiated = standIn.getCipher();
    socket.alpnProtocol = standIn.getALPNNegotiatedProtocol();
    socket.emit('secure');
  });
  socket.once('secure', () => {
    const real = socket._handle?.socket;
    if (real) Object.assign(state, real[STATE], { hooks: state.hooks });
    socket.authorized = real?.authorized ?? true;
    socket.authorizationError = real?.authorizationError ?? null;
    socket.secureConnecting = false;
    state.hooks.onAccepted?.();
  });
  return standIn;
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
  state.resumption = native.resumption(state.context.jdk, sessions.find(state.offered));
  state.handle.begin((session) =>
    native.beginAsClient(
      session,
      state.context.jdk,
      state.protocols,
      indicated,
      leastPrimeBits,
      state.resumption,
    ),
  );
}

/** In TLS 1.3 a session can be resumed only once its ticket has come, after the handshake. */
function offerSession(socket) {
  const state = socket[STATE];
  if (state.options.isServer || state.hasOfferedSession || socket.destroyed) return;
  state.hasOfferedSession = true;
  if (socket.listenerCount('session') > 0) socket.emit('session', socket.getSession());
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
  socket._secureEstablished = true;
  state.hooks.onAccepted?.();
  socket.emit('secure');
  if (state.negotiated.version !== 'TLSv1.3') offerSession(socket);
}

function chainOf(socket, ask) {
  const { handle, context } = socket[STATE];
  if (!handle.secure) return [];
  return ask === native.peerPath ? ask(handle.session, context.check) : ask(handle.session);
}

Object.assign(TLSSocket.prototype, {
  [CONNECT_BENEATH](args) {
    const callback = args.findLast((arg) => typeof arg === 'function');
    if (callback) this.once('connect', callback);
    const { connect: mocked } = this._handle ?? {};
    if (mocked === undefined) {
      connect.apply(
        this[STATE].stream,
        args.filter((arg) => arg !== callback),
      );
    } else {
      this._handle = Object.assign(standInFor(this), { connect: mocked });
      this._handle.awaitConnection(() => this.destroyed || connected(this));
    }
    return this;
  },

  /** Node's name. A mock withholds the `handle` of a socket that it has taken over. */
  _wrapHandle(beneath, handle) {
    return beneath?._handle && !handle ? standInFor(this) : ownHandle(this);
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

  getSession() {
    const state = this[STATE];
    if (!state.handle.secure || state.options.isServer) return undefined;
    return Buffer.from((state.token ??= sessions.keep(state.resumption)));
  },

  setSession(session) {
    this[STATE].offered = session;
  },

  /** The JDK does not hand a ticket out. */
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
]);

module.exports = { TLSSocket, refuseUnheardEvent };
