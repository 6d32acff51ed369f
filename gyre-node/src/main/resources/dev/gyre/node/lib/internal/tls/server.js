// tls.Server: a net.Server that shakes hands on each connection.
'use strict';

const EventEmitter = require('events');
const net = require('net');
const timers = require('timers');
const {
  codedError,
  connectionReset,
  defineUnsupported,
  invalidArgType,
  unsupported,
} = require('internal/errors');
const { contextOf } = require('internal/tls/context');
const { selects } = require('internal/tls/names');
const { convertALPNProtocols } = require('internal/tls/protocols');
const { TLSSocket, refuseUnheardEvent } = require('internal/tls/socket');
const { validateFunction, validateNumber, validateObject } = require('internal/validate');

const STATE = Symbol('tls');
const HANDSHAKE_MILLIS = 120_000;

function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  if (typeof options === 'function') [options, listener] = [undefined, options];
  options ??= {};
  validateObject(options, 'options');
  const { ALPNCallback, ALPNProtocols, SNICallback } = options;
  const handshakeTimeout = options.handshakeTimeout || HANDSHAKE_MILLIS;
  validateNumber(handshakeTimeout, 'options.handshakeTimeout');
  const foreign = ['enableTrace', 'pskCallback'].find((name) => options[name]);
  if (foreign) throw unsupported(`the TLS option ${foreign}`);
  if (SNICallback) validateFunction(SNICallback, 'options.SNICallback');
  if (ALPNCallback && ALPNProtocols) {
    const message = 'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive';
    throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS', message);
  }
  net.Server.call(this, options, (connection) => shakeHands(this, connection));
  Object.defineProperty(this, STATE, { value: { options, handshakeTimeout, hosts: [] } });
  this.requestCert = options.requestCert === true;
  this.rejectUnauthorized = options.rejectUnauthorized !== false;
  this.ALPNCallback = ALPNCallback;
  convertALPNProtocols(ALPNProtocols, this);
  this.setSecureContext(options);
  this.on('newListener', refuseUnheardEvent);
  if (listener) this.on('secureConnection', listener);
}
Object.setPrototypeOf(Server.prototype, net.Server.prototype);
Object.setPrototypeOf(Server, net.Server);

function shakeHands(server, connection) {
  const { options, handshakeTimeout, hosts, context } = server[STATE];
  const byName = (name, answer) =>
    answer(null, hosts.findLast(({ pattern }) => selects(pattern, name))?.context);
  const { requestCert, rejectUnauthorized, ALPNCallback, ALPNProtocols } = server;
  const { SNICallback = byName, pauseOnConnect, highWaterMark } = options;
  const socket = new TLSSocket(
    connection,
    {
      ...{ requestCert, rejectUnauthorized, ALPNProtocols, ALPNCallback, SNICallback },
      ...{ pauseOnConnect, highWaterMark, server },
      isServer: true,
      secureContext: context,
    },
    { onAccepted: accepted },
  );
  const tooSlow = () =>
    socket.destroy(codedError(Error, 'ERR_TLS_HANDSHAKE_TIMEOUT', 'TLS handshake timeout'));
  const deadline = timers.setTimeout(tooSlow, Math.min(handshakeTimeout, 2 ** 31 - 1)).unref();
  const hungUp = () => failed(connectionReset('socket hang up'));
  socket.on('error', failed).on('close', hungUp);

  function settle() {
    timers.clearTimeout(deadline);
    socket.off('close', hungUp);
  }

  function accepted() {
    settle();
    socket.off('error', failed);
    server.emit('secureConnection', socket);
  }

  function failed(error) {
    settle();
    server.emit('tlsClientError', error, socket);
  }
}

Object.assign(Server.prototype, {
  setSecureContext(options) {
    validateObject(options, 'options');
    const honorCipherOrder = options.honorCipherOrder ?? true;
    this[STATE].context = contextOf({ ...options, honorCipherOrder, context: undefined });
  },

  setTicketKeys(keys) {
    if (!ArrayBuffer.isView(keys))
      throw invalidArgType('buffer', 'an instance of Buffer, TypedArray, or DataView', keys);
    if (keys.byteLength !== 48) throw new Error('Session ticket keys must be a 48-byte buffer');
    throw unsupported('tls.Server.setTicketKeys');
  },

  addContext(servername, context) {
    if (!servername) {
      const message = '"servername" is required parameter for Server.addContext';
      throw codedError(Error, 'ERR_TLS_REQUIRED_SERVER_NAME', message);
    }
    this[STATE].hosts.push({ pattern: servername, context: contextOf(context) });
  },

  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'secureConnection') socket.destroy(error);
    else net.Server.prototype[EventEmitter.captureRejectionSymbol].call(this, error, event, socket);
  },
});
defineUnsupported(Server.prototype, 'tls.Server', ['getTicketKeys']);

module.exports = { Server };
