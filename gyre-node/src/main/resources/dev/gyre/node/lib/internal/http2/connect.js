// http2.connect.
'use strict';

const net = require('net');
const { URL } = require('url');
const { ClientHttp2Session } = require('internal/http2/client');
const { http2Error } = require('internal/http2/errors');
const { sessionOptions } = require('internal/http2/options');
const { validateObject } = require('internal/validate');

const PORTS = { 'http:': '80', 'https:': '443' };

function dial(protocol, host, port, options) {
  if (!(protocol in PORTS)) throw http2Error('UNSUPPORTED_PROTOCOL', protocol);
  if (protocol === 'http:') return net.connect({ host, port, ...options });
  const ALPNProtocols = options.allowHTTP1 ? ['h2', 'http/1.1'] : ['h2'];
  const servername = options.servername ?? (net.isIP(host) ? undefined : host);
  return require('tls').connect({ ...options, host, port, ALPNProtocols, servername });
}

function connect(authority, given, listener) {
  if (typeof given === 'function') [given, listener] = [undefined, given];
  const options = sessionOptions(given);
  const url = typeof authority === 'string' ? new URL(authority) : authority;
  validateObject(url, 'authority');
  const protocol = url.protocol || options.protocol || 'https:';
  const port = `${url.port || PORTS[protocol]}`;
  const name = url.hostname || url.host || 'localhost';
  const host = name.replace(/^\[(.*)\]$/, '$1');
  const socket =
    typeof options.createConnection === 'function'
      ? options.createConnection(url, options)
      : dial(protocol, host, port, options);
  const session = new ClientHttp2Session(options, socket, {
    scheme: protocol.slice(0, -1),
    authority: `${options.servername || (net.isIPv6(host) ? `[${host}]` : host)}:${port}`,
  });
  if (typeof listener === 'function') session.once('connect', listener);
  return session;
}

connect[Symbol.for('nodejs.util.promisify.custom')] = {
  connect: (authority, options) =>
    new Promise((resolve, reject) => {
      const session = connect(authority, options, () => resolve(session.off('error', reject)));
      session.once('error', reject);
    }),
}.connect;

module.exports = { connect };
