// The proxies that an environment names, and the tunnels through them.
'use strict';

const { Buffer } = require('buffer');
const net = require('net');
const { codedError } = require('internal/errors');
const { authorityOf } = require('internal/http/request-options');
const { URL } = require('internal/url/url');

const variable = (env, name) => env[name] || env[name.toUpperCase()];
const bare = (host) => host.toLowerCase().replace(/^\[(.*)]$/, '$1');
const ipv4Number = (address) => address.split('.').reduce((sum, part) => sum * 256 + +part, 0);

/** Node goes direct past a proxy of a kind that it does not know. Here that is an error. */
function parseProxy(text) {
  const url = /[\r\n]/.test(text) ? null : URL.parse(text);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    const shown = text.replace(/\/\/.*@/, '//');
    throw codedError(Error, 'ERR_PROXY_INVALID_CONFIG', `Invalid proxy URL: ${shown}`);
  }
  const login = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
  return {
    origin: url.origin,
    isSecure: url.protocol === 'https:',
    host: bare(url.hostname),
    port: Number(url.port || (url.protocol === 'https:' ? 443 : 80)),
    authorization: login === ':' ? undefined : `Basic ${Buffer.from(login).toString('base64')}`,
  };
}

/** An entry of NO_PROXY: `*`, a host, a domain, or a range of addresses; perhaps with a port. */
function covers(entry, host, port) {
  const [, pattern, onlyPort] = /^([^:]*|\[.*]):(\d+)$/.exec(entry) ?? [entry, entry];
  if (onlyPort !== undefined && Number(onlyPort) !== Number(port)) return false;
  const range = pattern.split('-');
  if (range.length === 2 && [...range, host].every(net.isIPv4)) {
    const [first, last, address] = [...range, host].map(ipv4Number);
    return first <= address && address <= last;
  }
  const domain = /^\*?\.(.*)/.exec(pattern)?.[1];
  if (domain === undefined) return pattern === '*' || bare(pattern) === host;
  return host.endsWith(`.${domain}`) || (host === domain && pattern.startsWith('.'));
}

class Proxies {
  #byProtocol = {};
  #exceptions;

  constructor(env) {
    for (const scheme of ['http', 'https']) {
      this.#byProtocol[`${scheme}:`] = variable(env, `${scheme}_proxy`);
    }
    this.#exceptions = (variable(env, 'no_proxy') ?? '').toLowerCase().match(/[^\s,]+/g) ?? [];
  }

  /** Throws if the variable for that protocol is no proxy's URL. */
  check(protocol) {
    if (this.#byProtocol[protocol]) parseProxy(this.#byProtocol[protocol]);
  }

  /** Undefined for a direct connection. */
  find(protocol, { host, port, socketPath }) {
    const text = this.#byProtocol[protocol];
    if (!text || socketPath) return undefined;
    const isExempt = this.#exceptions.some((entry) => covers(entry, bare(host), port));
    return isExempt ? undefined : parseProxy(text);
  }
}

function connectTo({ isSecure, host, port }, { localAddress, family, lookup, timeout }) {
  const options = { host, port, localAddress, family, lookup, timeout, noDelay: true };
  if (!isSecure) return net.connect(options);
  return require('tls').connect({ ...options, servername: net.isIP(host) ? '' : host });
}

/** Calls back once, with an error or with a socket that leads to `options.host`. Returns its request. */
function tunnel(proxy, options, callback) {
  const target = authorityOf(options.host, options.port);
  const request = new (require('internal/http/request').ClientRequest)({
    method: 'CONNECT',
    path: target,
    createConnection: () => connectTo(proxy, options),
    setDefaultHeaders: false,
    timeout: options.timeout,
    headers: {
      ...(proxy.authorization && { 'proxy-authorization': proxy.authorization }),
      ...(options.keepAlive && { 'proxy-connection': 'keep-alive' }),
      host: target,
    },
  });
  const failure = (why) => {
    const message = `Failed to establish tunnel to ${target} via ${proxy.origin}: ${why}`;
    return codedError(Error, 'ERR_PROXY_TUNNEL', message);
  };
  request.on('timeout', () => request.destroy(failure('the proxy did not answer')));
  request.on('error', callback);
  request.on('connect', ({ httpVersion, statusCode, statusMessage }, socket, head) => {
    if (statusCode !== 200) {
      socket.destroy();
      const error = failure(`HTTP/${httpVersion} ${statusCode} ${statusMessage}`);
      return callback(Object.assign(error, { statusCode }));
    }
    if (head.length > 0) socket.unshift(head);
    callback(null, socket.setTimeout(0));
  });
  request.end();
  return request;
}

module.exports = { Proxies, connectTo, tunnel };
