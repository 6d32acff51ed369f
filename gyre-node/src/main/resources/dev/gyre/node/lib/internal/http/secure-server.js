// https.Server.
'use strict';

const tls = require('tls');
const { extend, serveHttp } = require('internal/http/server');
const { validateObject } = require('internal/validate');

function Server(options, requestListener) {
  if (!(this instanceof Server)) return new Server(options, requestListener);
  if (typeof options === 'function') [options, requestListener] = [undefined, options];
  options ??= {};
  validateObject(options, 'options');
  const choosesProtocol = options.ALPNProtocols || options.ALPNCallback;
  const ALPNProtocols = choosesProtocol ? options.ALPNProtocols : ['http/1.1'];
  tls.Server.call(this, { noDelay: true, ...options, ALPNProtocols });
  serveHttp(this, options, 'secureConnection', requestListener);
  this.on('tlsClientError', reportHandshake);
}
extend(Server, tls.Server);

function reportHandshake(error, socket) {
  if (!this.emit('clientError', error, socket)) socket.destroy(error);
}

module.exports = { Server };
