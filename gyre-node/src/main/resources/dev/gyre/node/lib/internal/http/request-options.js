// Reads and checks the arguments of http.request.
'use strict';

const { codedError, invalidArgType, outOfRange } = require('internal/errors');
const { invalidToken } = require('internal/http/errors');
const validate = require('internal/validate');

const native = binding('http');

const MAX_TIMEOUT = 2 ** 31 - 1;

const isUrl = (value) =>
  Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

/** (url, options, callback), of which any may be left out. The options are a copy. */
exports.readArguments = function readArguments(args) {
  let [url, options, callback] = args;
  if (typeof url === 'string') url = new (require('internal/url/url').URL)(url);
  else if (!isUrl(url)) [url, options, callback] = [undefined, ...args];
  if (typeof options === 'function') [options, callback] = [undefined, options];
  const ofUrl = url && require('url').urlToHttpOptions(url);
  return { options: { ...ofUrl, ...options }, callback };
};

/** Undefined if the request is to make its own connection. */
exports.agentOf = function agentOf({ agent, createConnection }, defaultAgent) {
  if (agent === false) return new defaultAgent.constructor();
  if (agent === undefined || agent === null) {
    return typeof createConnection === 'function' ? undefined : defaultAgent;
  }
  if (typeof agent.addRequest === 'function') return agent;
  throw invalidArgType('options.agent', 'one of Agent-like Object, undefined, or false', agent);
};

exports.protocolOf = function protocolOf(options, agent, defaultAgent) {
  const protocol = options.protocol || defaultAgent.protocol;
  const expected = agent?.protocol || defaultAgent.protocol;
  if (protocol === expected) return protocol;
  const message = `Protocol "${protocol}" not supported. Expected "${expected}"`;
  throw codedError(TypeError, 'ERR_INVALID_PROTOCOL', message);
};

exports.checkPath = function checkPath(path) {
  const text = `${path}`;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code <= 0x20 || code > 0xff) {
      const message = 'Request path contains unescaped characters';
      throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', message);
    }
  }
  return text;
};

exports.hostOf = function hostOf(options) {
  for (const name of ['hostname', 'host']) {
    const host = options[name] ?? '';
    if (typeof host !== 'string') {
      throw invalidArgType(`options.${name}`, 'of type string or one of undefined or null', host);
    }
    if (host !== '') return host;
  }
  return 'localhost';
};

/** An option, for fetch: the method is sent as it is spelt. */
exports.KEEPS_CASE = Symbol('keepsCase');

exports.methodOf = function methodOf(options) {
  const method = options.method ?? '';
  validate.validateString(method, 'options.method');
  if (method === '') return 'GET';
  if (!native.isToken(method)) throw invalidToken('Method', method);
  return options[exports.KEEPS_CASE] ? method : method.toUpperCase();
};

/** The value of the Host field. */
exports.authorityOf = function authorityOf(host, port, defaultPort) {
  const isBareIpv6 = host.indexOf(':') !== host.lastIndexOf(':') && !host.startsWith('[');
  const name = isBareIpv6 ? `[${host}]` : host;
  return Number(port) === defaultPort ? name : `${name}:${port}`;
};

exports.durationOf = function durationOf(millis, name) {
  validate.validateNumber(millis, name);
  if (!(millis >= 0 && Number.isFinite(millis))) {
    throw outOfRange(name, 'a non-negative finite number', millis);
  }
  if (millis <= MAX_TIMEOUT) return millis;
  process.emitWarning(
    `${millis} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${MAX_TIMEOUT}.`,
    'TimeoutOverflowWarning',
  );
  return MAX_TIMEOUT;
};

exports.parserOptionsOf = function parserOptionsOf(options) {
  const { insecureHTTPParser, joinDuplicateHeaders, maxHeaderSize } = options;
  if (maxHeaderSize !== undefined) validate.validateInteger(maxHeaderSize, 'maxHeaderSize', 0);
  for (const [name, value] of Object.entries({ insecureHTTPParser, joinDuplicateHeaders })) {
    if (value !== undefined) validate.validateBoolean(value, `options.${name}`);
  }
  return { insecureHTTPParser, joinDuplicateHeaders, maxHeaderSize };
};
