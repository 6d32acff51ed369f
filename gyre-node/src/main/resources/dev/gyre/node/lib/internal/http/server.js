// http.Server, and what https.Server shares with it.
'use strict';

const EventEmitter = require('events');
const net = require('net');
const timers = require('timers');
const { outOfRange } = require('internal/errors');
const { uniqueNamesOf } = require('internal/http/headers');
const { IncomingMessage } = require('internal/http/incoming');
const { STATUS_CODES, ServerResponse } = require('internal/http/response');
const { ServerConnection } = require('internal/http/server-connection');
const validate = require('internal/validate');

const native = binding('http');

const SETTINGS = Symbol('http');
const DEADLINE_TIMER = Symbol('deadlineTimer');

const COUNTS = {
  connectionsCheckingInterval: 30_000,
  keepAliveTimeout: 5000,
  keepAliveTimeoutBuffer: 1000,
  maxHeaderSize: undefined,
  requestTimeout: 300_000,
  headersTimeout: undefined,
};
const SWITCHES = {
  insecureHTTPParser: undefined,
  joinDuplicateHeaders: undefined,
  optimizeEmptyRequests: false,
  rejectNonStandardBodyWrites: false,
  requireHostHeader: true,
};
const HEADERS_TIMEOUT = 60_000;

function upgradesIfHeard() {
  return this.listenerCount('upgrade') > 0;
}

/** Also of a plain net.Server that was given `http._connectionListener`. */
function settingsOf(server, options = {}) {
  if (server[SETTINGS] !== undefined) return server[SETTINGS];
  const value = {
    IncomingMessage: options.IncomingMessage ?? IncomingMessage,
    ServerResponse: options.ServerResponse ?? ServerResponse,
    uniqueHeaders: uniqueNamesOf(options.uniqueHeaders),
    connections: new Set(),
    queued: 0,
  };
  server.shouldUpgradeCallback ??= upgradesIfHeard;
  Object.defineProperty(server, SETTINGS, { value });
  return value;
}

/** Makes a new net.Server or tls.Server speak HTTP on the sockets of `connectionEvent`. */
function serveHttp(server, options, connectionEvent, requestListener) {
  for (const [name, fallback] of Object.entries(COUNTS)) {
    if (options[name] !== undefined) validate.validateInteger(options[name], name, 0);
    server[name] = options[name] ?? fallback;
  }
  for (const [name, fallback] of Object.entries(SWITCHES)) {
    if (options[name] !== undefined) validate.validateBoolean(options[name], `options.${name}`);
    server[name] = options[name] ?? fallback;
  }
  server.headersTimeout ??= Math.min(HEADERS_TIMEOUT, server.requestTimeout);
  if (server.requestTimeout > 0 && server.headersTimeout > server.requestTimeout) {
    throw outOfRange('headersTimeout', '<= requestTimeout', server.headersTimeout);
  }
  if (options.shouldUpgradeCallback !== undefined) {
    validate.validateFunction(options.shouldUpgradeCallback, 'options.shouldUpgradeCallback');
    server.shouldUpgradeCallback = options.shouldUpgradeCallback;
  }
  settingsOf(server, options);
  server.httpAllowHalfOpen = false;
  server.timeout = 0;
  server.maxHeadersCount = null;
  server.maxRequestsPerSocket = 0;
  if (requestListener) server.on('request', requestListener);
  server.on(connectionEvent, connectionListener);
  server.on('listening', watchDeadlines);
}

function connectionListener(socket) {
  new ServerConnection(this, settingsOf(this), socket);
}

function watchDeadlines() {
  const settings = this[SETTINGS];
  const check = () => {
    const now = native.now();
    for (const connection of settings.connections) connection.checkDeadlines(now);
  };
  timers.clearInterval(this[DEADLINE_TIMER]);
  this[DEADLINE_TIMER] = timers.setInterval(check, this.connectionsCheckingInterval).unref();
}

/** A handler that rejects gets a plain 500: what it had set may have been meant for success. */
function failRequest(response) {
  if (response.headersSent || response.writableEnded) return response.destroy();
  for (const name of response.getHeaderNames()) response.removeHeader(name);
  response.statusCode = 500;
  response.end(STATUS_CODES[500]);
}

/** Makes `Server` a kind of `Base` with the methods of an HTTP server. */
function extend(Server, Base) {
  Object.setPrototypeOf(Server.prototype, Base.prototype);
  Object.setPrototypeOf(Server, Base);
  Object.assign(Server.prototype, {
    close(...args) {
      this.closeIdleConnections();
      timers.clearInterval(this[DEADLINE_TIMER]);
      Base.prototype.close.apply(this, args);
      return this;
    },

    closeAllConnections() {
      for (const connection of settingsOf(this).connections) connection.destroy();
    },

    closeIdleConnections() {
      for (const connection of settingsOf(this).connections) connection.closeIfIdle();
    },

    setTimeout(millis, callback) {
      this.timeout = millis;
      if (callback) this.on('timeout', callback);
      return this;
    },

    [EventEmitter.captureRejectionSymbol](error, event, ...args) {
      if (event === 'request') failRequest(args[1]);
      else Base.prototype[EventEmitter.captureRejectionSymbol].call(this, error, event, ...args);
    },
  });
}

function Server(options, requestListener) {
  if (!(this instanceof Server)) return new Server(options, requestListener);
  if (typeof options === 'function') [options, requestListener] = [undefined, options];
  options ??= {};
  validate.validateObject(options, 'options');
  const { highWaterMark, keepAlive, keepAliveInitialDelay } = options;
  const noDelay = options.noDelay ?? true;
  const socketOptions = { highWaterMark, keepAlive, keepAliveInitialDelay, noDelay };
  net.Server.call(this, { ...socketOptions, allowHalfOpen: true });
  serveHttp(this, options, 'connection', requestListener);
}
extend(Server, net.Server);

module.exports = { DEADLINE_TIMER, Server, connectionListener, extend, serveHttp };
