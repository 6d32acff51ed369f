// The servers of http2, with and without TLS.
'use strict';

const EventEmitter = require('events');
const net = require('net');
const timers = require('timers');
const { sessionOptions } = require('internal/http2/options');
const { ServerHttp2Session } = require('internal/http2/server-session');
const { entriesOf } = require('internal/http2/settings');
const { validateFunction, validateInteger } = require('internal/validate');

const STATE = Symbol('http2');
const UNKNOWN_PROTOCOL_TIMEOUT = 10_000;
const REFUSAL =
  'HTTP/1.0 403 Forbidden\r\nContent-Type: text/plain\r\n\r\n' +
  'This server speaks only HTTP/2, and the client did not ask for that through ALPN.\n';

function serve(server, socket) {
  const { options, sessions } = server[STATE];
  const session = new ServerHttp2Session(options, socket, server);
  sessions.add(session);
  session.on('close', () => sessions.delete(session));
  session.on('stream', (...args) => server.emit('stream', ...args));
  session.on('error', (error) => server.emit('sessionError', error, session));
  if (server.timeout) {
    session.setTimeout(server.timeout, () => server.emit('timeout', session) || session.destroy());
  }
  server.emit('session', session);
}

/** The compatibility API: each stream becomes a request and a response. */
function serveRequest(stream, headers, flags, rawHeaders) {
  const {
    Http2ServerRequest: Request = require('internal/http2/request').Http2ServerRequest,
    Http2ServerResponse: Response = require('internal/http2/response').Http2ServerResponse,
  } = this[STATE].options;
  const request = new Request(stream, headers, undefined, rawHeaders);
  const response = new Response(stream);
  const offer = (event) => this.emit(event, request, response);
  const refuse = (status) => response.writeHead(status).end();
  if (headers[':method'] === 'CONNECT') return offer('connect') || refuse(405);
  if (headers.expect === undefined) return offer('request');
  if (headers.expect !== '100-continue') return offer('checkExpectation') || refuse(417);
  if (offer('checkContinue')) return;
  response.writeContinue();
  offer('request');
}

/** A handler that rejects gets a plain 500, if its response has not begun. */
function answerFailure(error, stream) {
  if (stream.headersSent || stream.closed) stream.destroy(error);
  else stream.respond({ ':status': 500 }, { endStream: true });
}

const servingHttp2 = (Base) =>
  class extends Base {
    constructor(options, onRequest) {
      super(options);
      this[STATE] = { options, sessions: new Set() };
      this.timeout = 0;
      this.on('newListener', function watch(event) {
        if (event === 'request') this.off('newListener', watch).on('stream', serveRequest);
      });
      if (typeof onRequest === 'function') this.on('request', onRequest);
    }

    setTimeout(millis, callback) {
      this.timeout = millis;
      if (callback === undefined) return this;
      validateFunction(callback, 'callback');
      return this.on('timeout', callback);
    }

    updateSettings(settings) {
      entriesOf(settings);
      const { options } = this[STATE];
      this[STATE].options = { ...options, settings: { ...options.settings, ...settings } };
    }

    close(callback) {
      super.close(callback);
      for (const session of this[STATE].sessions) session.close();
      return this;
    }

    [EventEmitter.captureRejectionSymbol](error, event, ...args) {
      const stream = { stream: args[0], request: args[0]?.stream }[event];
      if (stream) answerFailure(error, stream);
      else super[EventEmitter.captureRejectionSymbol](error, event, ...args);
    }
  };

class Http2Server extends servingHttp2(net.Server) {
  constructor(options, onRequest) {
    super(options, onRequest);
    this.on('connection', (socket) => serve(this, socket));
  }
}

function refuseProtocol(server, socket) {
  if (server.emit('unknownProtocol', socket)) return;
  const { unknownProtocolTimeout = UNKNOWN_PROTOCOL_TIMEOUT } = server[STATE].options;
  const timer = timers.setTimeout(() => socket.destroy(), unknownProtocolTimeout).unref();
  socket.on('close', () => timer.close()).on('error', () => {});
  socket.end(REFUSAL);
}

/** Gives the server HTTP/1.1's settings and methods, and returns its listener for a socket. */
function addHttp1(server, options) {
  const http1 = require('internal/http/server');
  const { Http1IncomingMessage: IncomingMessage, Http1ServerResponse: ServerResponse } = options;
  const fallback = Symbol('http1');
  const settings = { IncomingMessage, ServerResponse, ...options, ...options.http1Options };
  http1.serveHttp(server, settings, fallback);
  const { closeAllConnections, closeIdleConnections } = http1.Server.prototype;
  Object.assign(server, { closeAllConnections, closeIdleConnections });
  server.on('close', () => timers.clearInterval(server[http1.DEADLINE_TIMER]));
  return (socket) => server.emit(fallback, socket);
}

let SecureServer;

/** Defined on first use, so that a plain server does not load TLS. */
const defineSecureServer = () =>
  class Http2SecureServer extends servingHttp2(require('tls').Server) {
    constructor(options, onRequest) {
      super(options, onRequest);
      const serveHttp1 = options.allowHTTP1 && addHttp1(this, options);
      this.on('secureConnection', (socket) => {
        if (socket.alpnProtocol !== false && socket.alpnProtocol !== 'http/1.1')
          serve(this, socket);
        else if (serveHttp1) serveHttp1(socket);
        else refuseProtocol(this, socket);
      });
      this.on('tlsClientError', (error, socket) => {
        if (!this.emit('clientError', error, socket)) socket.destroy(error);
      });
    }

    close(callback) {
      this.closeIdleConnections?.();
      return super.close(callback);
    }
  };

exports.createServer = function createServer(options, onRequest) {
  if (typeof options === 'function') [options, onRequest] = [undefined, options];
  return new Http2Server(sessionOptions(options), onRequest);
};

exports.createSecureServer = function createSecureServer(given, onRequest) {
  const options = sessionOptions(given);
  if (options.unknownProtocolTimeout !== undefined) {
    validateInteger(options.unknownProtocolTimeout, 'options.unknownProtocolTimeout', 0);
  }
  if (!options.ALPNCallback)
    options.ALPNProtocols = options.allowHTTP1 ? ['h2', 'http/1.1'] : ['h2'];
  SecureServer ??= defineSecureServer();
  return new SecureServer(options, onRequest);
};

exports.performServerHandshake = (socket, options) =>
  new ServerHttp2Session(sessionOptions(options), socket);
