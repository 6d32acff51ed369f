// One connection of a server: its requests, the order of their responses, and its time limits.
'use strict';

const timers = require('timers');
const { codedError, connectionReset } = require('internal/errors');
const channels = require('internal/http/channels');
const { UNIQUE } = require('internal/http/headers');
const { closeUnread, isUnnoticed, resumeReading } = require('internal/http/incoming');
const { OWNER, close } = require('internal/http/outgoing');
const { drained } = require('internal/http/output');
const { END, HAS_EXPECT, HAS_HOST, KEEP_ALIVE, Parser } = require('internal/http/parser');
const { STATUS_CODES, giveSocket, takeSocket } = require('internal/http/response');

const context = binding('context');
const native = binding('http');

/** How many requests of one connection may wait for their responses. */
const MAX_PIPELINED = 256;
/** How many of a whole server may wait behind another. Then each client is served one at a time. */
const MAX_QUEUED = 4096;

const STATUS_OF_FAULT = new Map([
  ['ERR_HTTP_REQUEST_TIMEOUT', 408],
  ['HPE_CHUNK_EXTENSIONS_OVERFLOW', 413],
  ['HPE_HEADER_OVERFLOW', 431],
]);

function refuseEncoding() {
  const message = 'Changing the socket encoding is not allowed per RFC7230 Section 3.';
  throw codedError(Error, 'ERR_HTTP_SOCKET_ENCODING', message);
}

function answer(response, status, headers) {
  response.writeHead(status, headers);
  response.end();
}

const closeSoon = (socket) => (socket.destroySoon ? socket.destroySoon() : socket.end());

class ServerConnection {
  #server;
  #settings;
  #socket;
  #parser;
  #listeners;

  /** { request, response } for each response that is not sent yet. The first has the socket. */
  #exchanges = [];
  /** Its share of `settings.queued`: the exchanges after the first. */
  #queued = 0;
  #requestCount = 0;
  #hasFailed = false;
  #isClosing = false;
  /** The latest request, as a watchdog would name it. Only if there is one. */
  #route;

  /** Whether a request has begun and not ended. A new connection counts as one. */
  #isReceiving = true;
  #hasHead = false;
  /** The clock is read only for a request that does not come all at once. */
  #receivingSince = native.now();

  #awaitsRequest = false;
  #keepAliveTimer;
  #keepAliveMillis;

  /** `settings` has what the server does not show: its classes, and what its connections share. */
  constructor(server, settings, socket) {
    this.#server = server;
    this.#settings = settings;
    this.#socket = socket;
    this.#parser = new Parser(this, socket);
    this.#parser.start(server, context.current(), native.requestReader);
    settings.connections.add(this);
    Object.assign(socket, { server, parser: this.#parser, setEncoding: refuseEncoding });
    socket._httpMessage = null;
    socket._paused = false;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    this.#listeners = Object.entries({
      timeout: () => this.#onTimeout(),
      error: (error) => this.#hasFailed || this.onFault(error),
      end: () => this.#parser.finish(),
      close: () => this.#onClose(),
      drain: () => socket._httpMessage && drained(socket._httpMessage),
      data: (chunk) => {
        if (this.#hasHead) context.serve?.(this.#route);
        this.#parser.execute(chunk);
      },
    });
    for (const [event, listener] of this.#listeners) socket.on(event, listener);
  }

  destroy() {
    this.#socket.destroy();
  }

  closeIfIdle() {
    if (this.#isReceiving || this.#exchanges.some(({ response }) => !response.finished)) return;
    if (this.#exchanges.length === 0) this.destroy();
    else this.#exchanges.at(-1).response._last = true;
  }

  /** Refuses a request that is taking longer than the server allows. */
  checkDeadlines(now) {
    if (this.#receivingSince === undefined) return;
    const { headersTimeout, requestTimeout } = this.#server;
    const passed = (limit) => limit > 0 && now - this.#receivingSince > limit;
    if (passed(requestTimeout) || (!this.#hasHead && passed(headersTimeout))) {
      this.#receivingSince = undefined;
      this.onFault(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
    }
  }

  createMessage() {
    return new this.#settings.IncomingMessage(this.#socket);
  }

  /** Stops reading while the client leaves responses unread, or handlers are far behind. */
  isBackedUp() {
    // A request that comes after the last response could not be answered.
    if (this.#isClosing) return true;
    if (this.#exchanges.length === 0 || this.#mayQueue()) return false;
    this.#socket._paused = true;
    this.#socket.pause();
    return true;
  }

  #mayQueue() {
    const exchanges = this.#exchanges;
    if (this.#settings.queued >= MAX_QUEUED) return false;
    if (exchanges.length < 2) return true;
    let backlog = 0;
    for (let i = 0; i < exchanges.length; i++) backlog += exchanges[i].response.writableLength;
    return exchanges.length < MAX_PIPELINED && backlog < this.#socket.writableHighWaterMark;
  }

  #addQueued(count) {
    this.#queued += count;
    this.#settings.queued += count;
  }

  onHead(request, bits) {
    const server = this.#server;
    const socket = this.#socket;
    this.#isReceiving = this.#hasHead = true;
    // Without the query, which may hold secrets.
    context.serve?.((this.#route = `${request.method} ${request.url.split('?', 1)[0]}`));
    if (this.#awaitsRequest && server.timeout) socket.setTimeout?.(server.timeout);
    this.#awaitsRequest = false;
    if (request.upgrade || request.method === 'CONNECT') {
      request.upgrade = request.method === 'CONNECT' || !!server.shouldUpgradeCallback(request);
      if (request.upgrade) return this.#handOver(request);
    }
    if (bits & END && server.optimizeEmptyRequests) closeUnread(request);
    const response = new this.#settings.ServerResponse(request, {
      highWaterMark: socket.writableHighWaterMark,
      rejectNonStandardBodyWrites: server.rejectNonStandardBodyWrites,
    });
    response.shouldKeepAlive = (bits & KEEP_ALIVE) !== 0;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response[UNIQUE] = this.#settings.uniqueHeaders;
    response[OWNER] = this;
    if (channels.serverRequestStart.hasSubscribers) {
      channels.serverRequestStart.publish({ request, response, socket, server });
    }
    if (this.#exchanges.push({ request, response }) === 1) giveSocket(response, socket);
    else this.#addQueued(1);
    if (request.httpVersion === '1.1') this.#dispatch(request, response, bits);
    else server.emit('request', request, response);
  }

  #dispatch(request, response, bits) {
    const server = this.#server;
    if (!(bits & HAS_HOST) && server.requireHostHeader) {
      return answer(response, 400, { Connection: 'close' });
    }
    const limit = server.maxRequestsPerSocket;
    if (limit > 0) {
      response.maxRequestsOnConnectionReached = ++this.#requestCount >= limit;
      if (this.#requestCount > limit) {
        server.emit('dropRequest', request, this.#socket);
        return answer(response, 503);
      }
    }
    if (bits & HAS_EXPECT) {
      if (!/\b100-continue\b/i.test(request.headers.expect)) {
        return server.emit('checkExpectation', request, response) || answer(response, 417);
      }
      response._expect_continue = true;
      if (server.emit('checkContinue', request, response)) return;
      response.writeContinue();
    }
    server.emit('request', request, response);
  }

  #handOver(request) {
    const socket = this.#socket;
    const head = this.#parser.handOver();
    for (const [event, listener] of this.#listeners) socket.removeListener(event, listener);
    this.#retire();
    delete socket.setEncoding;
    socket.readableFlowing = null;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!this.#server.emit(event, request, socket, head)) socket.destroy();
  }

  onMessageEnd() {
    this.#isReceiving = this.#hasHead = false;
    this.#receivingSince = undefined;
  }

  onIdle(isPartial) {
    if (isPartial && (!this.#isReceiving || this.#hasHead)) this.#receivingSince ??= native.now();
    this.#isReceiving ||= isPartial;
    if (this.#awaitsRequest) this.#keepAliveTimer.refresh();
  }

  onInputEnd() {
    const last = this.#exchanges.at(-1);
    if (last && this.#server.httpAllowHalfOpen) last.response._last = true;
    else this.#socket.end();
  }

  onFault(error) {
    const socket = this.#socket;
    this.#hasFailed = true;
    if (this.#server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = STATUS_OF_FAULT.get(error?.code) ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  onSent(response) {
    const socket = this.#socket;
    if (this.#exchanges[0]?.response !== response) return;
    const { request } = this.#exchanges.shift();
    if (this.#queued > 0) this.#addQueued(-1);
    if (channels.serverResponseFinish.hasSubscribers) {
      channels.serverResponseFinish.publish({ request, response, socket, server: this.#server });
    }
    // The listeners of the response may yet take an interest in a request that nobody heeds.
    const isUnheeded = request.complete && isUnnoticed(request);
    if (!isUnheeded) this.#drain(request);
    takeSocket(response, socket);
    process.nextTick(() => {
      close(response);
      if (!isUnheeded) return;
      if (!isUnnoticed(request)) return this.#drain(request);
      closeUnread(request);
      this.#forget(request);
    });
    this.#isClosing = response._last && socket.destroySoon !== undefined;
    if (response._last) return closeSoon(socket);
    if (this.#exchanges.length > 0) giveSocket(this.#exchanges[0].response, socket);
    else this.#awaitRequest();
    if (socket._paused) process.nextTick(() => this.#readOn());
  }

  #drain(request) {
    if (!request._consuming) request._dump();
    if (request.readableEnded) this.#forget(request);
    else request.on('end', () => this.#forget(request));
  }

  /** An idle connection should not keep its last request alive. */
  #forget(request) {
    if (this.#parser.incoming === request) this.#parser.incoming = null;
  }

  #readOn() {
    this.#socket._paused = false;
    this.#parser.run();
    resumeReading(this.#socket);
  }

  /** One timer serves all of a connection's pauses. It is moved, and ignored if it is not due. */
  #awaitRequest() {
    const socket = this.#socket;
    const { keepAliveTimeout, keepAliveTimeoutBuffer } = this.#server;
    if (!(keepAliveTimeout > 0) || typeof socket.setTimeout !== 'function') return;
    if (socket.timeout) socket.setTimeout(0);
    this.#awaitsRequest = true;
    const millis = keepAliveTimeout + (keepAliveTimeoutBuffer >= 0 ? keepAliveTimeoutBuffer : 0);
    if (millis === this.#keepAliveMillis) return this.#keepAliveTimer.refresh();
    timers.clearTimeout(this.#keepAliveTimer);
    const expire = () => this.#awaitsRequest && socket.emit('timeout');
    this.#keepAliveTimer = timers.setTimeout(expire, Math.min(millis, 2 ** 31 - 1)).unref();
    this.#keepAliveMillis = millis;
  }

  #onTimeout() {
    const socket = this.#socket;
    const request = this.#parser.incoming;
    const heard = [
      request?.complete === false && request.emit('timeout', socket),
      socket._httpMessage?.emit('timeout', socket),
      this.#server.emit('timeout', socket),
    ];
    if (!heard.includes(true)) socket.destroy();
  }

  #onClose() {
    const exchanges = this.#exchanges.splice(0);
    this.#parser.stop();
    this.#retire();
    for (const { request } of exchanges) request.destroy(connectionReset('aborted'));
    for (const { response } of exchanges) close(response);
  }

  #retire() {
    this.#settings.connections.delete(this);
    this.#addQueued(-this.#queued);
    this.#socket.parser = null;
    timers.clearTimeout(this.#keepAliveTimer);
  }
}

module.exports = { ServerConnection };
