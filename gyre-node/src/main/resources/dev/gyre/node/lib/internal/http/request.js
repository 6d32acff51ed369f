// http.ClientRequest: the message that a client sends, and how it comes by a socket.
'use strict';

const { Buffer } = require('buffer');
const { finished } = require('stream');
const { connectionReset } = require('internal/errors');
const { GIVE_UP_CONNECTING, forwardingProxyOf } = require('internal/http/agent');
const channels = require('internal/http/channels');
const { carry, reportError, watchTimeout } = require('internal/http/client-connection');
const { headersSent } = require('internal/http/errors');
const { HEADERS, UNIQUE, uniqueNamesOf } = require('internal/http/headers');
const { ERRORED, OutgoingMessage, close } = require('internal/http/outgoing');
const read = require('internal/http/request-options');

const context = binding('context');

const FRAME = Symbol('frame');
const PATH = Symbol('path');

const USUALLY_BODILESS = new Set(['CONNECT', 'DELETE', 'GET', 'HEAD', 'OPTIONS', 'TRACE']);

function ClientRequest(...args) {
  OutgoingMessage.call(this);
  const { options, callback } = read.readArguments(args);
  const defaultAgent = options._defaultAgent ?? require('http').globalAgent;
  const agent = read.agentOf(options, defaultAgent);
  const defaultPort = options.defaultPort || agent?.defaultPort;
  this.agent = agent;
  this.path = options.path || '/';
  this.protocol = read.protocolOf(options, agent, defaultAgent);
  this.host = options.host = read.hostOf(options);
  options.port ||= defaultPort || 80;
  this.socketPath = options.socketPath;
  if (options.timeout !== undefined) this.timeout = read.durationOf(options.timeout, 'timeout');
  this.method = read.methodOf(options);
  Object.assign(this, read.parserOptionsOf(options));
  this.useChunkedEncodingByDefault = !USUALLY_BODILESS.has(this.method);
  // An agent with a limit may have requests waiting for this one's socket.
  this.shouldKeepAlive = Boolean(agent?.keepAlive) || Number.isFinite(agent?.maxSockets);
  this._last = !this.shouldKeepAlive;
  this.aborted = false;
  this.maxHeadersCount = null;
  this.parser = null;
  this.res = null;
  this.reusedSocket = false;
  this.timeoutCb = null;
  this.upgradeOrConnect = false;
  this[FRAME] = context.current();
  this[UNIQUE] = uniqueNamesOf(options.uniqueHeaders);
  if (callback) this.once('response', callback);
  setFirstHeaders(this, options, defaultPort);
  if (options.signal) followSignal(this, options.signal);
  // The socket may outlive the request.
  delete options.signal;
  if (agent) agent.addRequest(this, options);
  else connectAlone(this, options);
  if (channels.clientRequestCreated.hasSubscribers) {
    channels.clientRequestCreated.publish({ request: this });
  }
}
Object.setPrototypeOf(ClientRequest.prototype, OutgoingMessage.prototype);
Object.setPrototypeOf(ClientRequest, OutgoingMessage);

function setFirstHeaders(request, options, defaultPort) {
  const { auth, headers, host, port, setDefaultHeaders = true } = options;
  if (!setDefaultHeaders) {
    request._removedConnection = request._removedContLen = request._removedTE = true;
  }
  const forProxy = addressToProxy(request, options);
  if (Array.isArray(headers)) {
    const isFlat = !Array.isArray(headers[0]);
    return storeHead(request, headers.concat(isFlat ? forProxy.flat() : forProxy));
  }
  for (const name of Object.keys(headers || {})) request.setHeader(name, headers[name]);
  const setsHost = options.setHost === undefined ? setDefaultHeaders : options.setHost;
  if (setsHost && !request.getHeader('host')) {
    request.setHeader('Host', read.authorityOf(host, port, defaultPort));
  }
  if (auth && !request.getHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  }
  for (const [name, value] of forProxy) request.setHeader(name, value);
  if (request.getHeader('expect')) request._implicitHeader();
}

/** If a proxy is to forward the request, makes its path a URL and returns the proxy's fields. */
function addressToProxy(request, options) {
  const proxy = forwardingProxyOf(request.agent, options);
  if (proxy === undefined) return [];
  if (request.path.startsWith('/')) {
    request.path = `http://${read.authorityOf(options.host, options.port, 80)}${request.path}`;
  }
  return [
    ...(proxy.authorization ? [['proxy-authorization', proxy.authorization]] : []),
    ['proxy-connection', request.shouldKeepAlive ? 'keep-alive' : 'close'],
  ];
}

function storeHead(request, headers) {
  request._storeHeader(`${request.method} ${request.path} HTTP/1.1\r\n`, headers);
}

function followSignal(request, signal) {
  const { AbortError, addAbortListener, requireSignal } = require('internal/abort');
  requireSignal(signal, 'signal');
  const abort = () => request.destroy(new AbortError(signal));
  if (signal.aborted) return abort();
  const subscription = addAbortListener(signal, abort);
  request.once('close', () => subscription[Symbol.dispose]());
}

/** `createConnection` may return the socket, or call back with it, or both. */
function connectAlone(request, options) {
  let isSettled = false;
  function settle(error, socket) {
    if (!isSettled) request.onSocket(socket, error);
    isSettled = true;
  }
  try {
    const socket = options.createConnection({ ...options, path: options.socketPath }, settle);
    if (socket) settle(null, socket);
  } catch (error) {
    settle(error);
  }
}

/** Ends a request that will never be sent. A sound socket is left to the agent's other requests. */
function giveUp(request, socket, error) {
  function report(cause) {
    if (cause || !request.aborted) reportError(request, cause || connectionReset('socket hang up'));
    close(request);
  }
  request.destroyed = true;
  if (socket && request.agent && !error && !socket.destroyed) {
    socket.emit('free');
  } else if (socket && !socket.destroyed) {
    const cause = error ?? request[ERRORED];
    return finished(socket.destroy(cause), () => report(cause));
  }
  report(error ?? request[ERRORED]);
}

function whenConnected(request, action) {
  function act(socket) {
    if (socket.connecting) socket.once('connect', () => action(socket));
    else action(socket);
  }
  if (request.socket) act(request.socket);
  else request.once('socket', act);
}

// Checked on each change, since a line end in it would start another request.
Object.defineProperty(ClientRequest.prototype, 'path', {
  get() {
    return this[PATH];
  },
  set(path) {
    this[PATH] = read.checkPath(path);
  },
  configurable: true,
  enumerable: true,
});

Object.assign(ClientRequest.prototype, {
  /** How an agent answers. The request starts after a tick, when its caller has set it up. */
  onSocket(socket, error) {
    const remember = (early) => (error ??= early);
    socket?.on('error', remember);
    const outer = context.swap(this[FRAME]);
    process.nextTick(() => {
      if (!socket?.destroyed) socket?.removeListener('error', remember);
      if (this.destroyed || error) giveUp(this, socket, error);
      else carry(this, socket, this[FRAME]);
    });
    context.swap(outer);
  },

  abort() {
    if (!this.aborted) process.nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    if (error) this[ERRORED] = error;
    this.res?._dump();
    this.socket?.destroy(error);
    this[GIVE_UP_CONNECTING]?.(error);
    return this;
  },

  setTimeout(millis, callback) {
    if (this.res?.readableEnded) return this;
    const duration = read.durationOf(millis, 'msecs');
    watchTimeout(this);
    if (callback) this.once('timeout', callback);
    whenConnected(this, (socket) => socket.setTimeout(duration));
    return this;
  },

  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },

  setNoDelay(enable) {
    whenConnected(this, (socket) => socket.setNoDelay?.(enable));
  },

  setSocketKeepAlive(enable, initialDelay) {
    whenConnected(this, (socket) => socket.setKeepAlive?.(enable, initialDelay));
  },

  _implicitHeader() {
    if (this._header) throw headersSent('render');
    storeHead(this, this[HEADERS]);
  },

  _finish() {
    OutgoingMessage.prototype._finish.call(this);
    if (channels.clientRequestStart.hasSubscribers) {
      channels.clientRequestStart.publish({ request: this });
    }
  },
});

module.exports = { ClientRequest };
