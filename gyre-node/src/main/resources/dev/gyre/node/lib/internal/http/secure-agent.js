// https.Agent.
'use strict';

const tls = require('tls');
const { unsupported } = require('internal/errors');
const { Agent: PlainAgent } = require('internal/http/agent');

/** Requests share a socket only if they agree on all of these. The order is that of Node's names. */
const TLS_OPTIONS = `ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername
  minVersion maxVersion secureProtocol crl honorCipherOrder ecdhCurve dhparam secureOptions
  sessionIdContext sigalgs privateKeyIdentifier privateKeyEngine`.split(/\s+/);

/** By the name of a pool of sockets, the oldest first. */
const SESSIONS = Symbol('sessions');

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  PlainAgent.call(this, options);
  this.defaultPort = this.options.defaultPort || 443;
  this.protocol = this.options.protocol || 'https:';
  this.maxCachedSessions = this.options.maxCachedSessions ?? 100;
  Object.defineProperty(this, SESSIONS, { value: new Map() });
  this.on('newListener', (event) => {
    if (event === 'keylog') throw unsupported("the TLS event 'keylog'");
  });
}
Object.setPrototypeOf(Agent.prototype, PlainAgent.prototype);
Object.setPrototypeOf(Agent, PlainAgent);

/** Keys may come as objects, whose plain text would make all of them look alike. */
function textOf(value) {
  if (Array.isArray(value)) return value.map(textOf).join();
  const content = value?.pem ?? value?.buf;
  return content ? `${content}:${value.passphrase ?? ''}` : `${value ?? ''}`;
}

function namePart(options, name) {
  const value = options[name];
  if (name === 'servername' && value === options.host) return '';
  return name === 'sigalgs' && value ? JSON.stringify(value) : textOf(value);
}

Object.assign(Agent.prototype, {
  getName(options = {}) {
    const parts = TLS_OPTIONS.map((name) => namePart(options, name));
    return `${PlainAgent.prototype.getName.call(this, options)}:${parts.join(':')}`;
  },

  /** (options) or (port, host, options). A callback is not needed, as the socket is returned. */
  createConnection(...args) {
    const [port, host] = args;
    const options = { ...args.find((arg) => typeof arg === 'object' && arg !== null) };
    if (typeof port === 'number') options.port = port;
    if (typeof host === 'string') options.host = host;
    const sessions = this[SESSIONS];
    if (!(this.maxCachedSessions > 0 && sessions)) return tls.connect(options);
    const name = this.getName(options);
    return tls
      .connect({ session: sessions.get(name), ...options })
      .on('session', (session) => {
        sessions.set(name, session);
        if (sessions.size > this.maxCachedSessions) sessions.delete(sessions.keys().next().value);
      })
      .once('close', (hadError) => hadError && sessions.delete(name));
  },
});

module.exports = { Agent };
