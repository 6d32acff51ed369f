// A client's socket while it carries a request: the response, and what becomes of the socket.
'use strict';

const { connectionReset } = require('internal/errors');
const channels = require('internal/http/channels');
const { IncomingMessage } = require('internal/http/incoming');
const { OWNER, close } = require('internal/http/outgoing');
const { drained } = require('internal/http/output');
const { KEEP_ALIVE, Parser } = require('internal/http/parser');

const context = binding('context');
const native = binding('http');

const connections = new WeakMap();

function reportError(request, error) {
  if (channels.clientRequestError.hasSubscribers) {
    channels.clientRequestError.publish({ request, error });
  }
  request.emit('error', error);
}

/** Passes the socket's next 'timeout' on to the request. */
function watchTimeout(request) {
  if (request.timeoutCb) return;
  request.timeoutCb = () => request.emit('timeout');
  request.socket?.once('timeout', request.timeoutCb);
}

function informationOf(message) {
  const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor } = message;
  const { headers, rawHeaders } = message;
  const version = { httpVersion, httpVersionMajor, httpVersionMinor };
  return { statusCode, statusMessage, ...version, headers, rawHeaders };
}

class ClientConnection {
  #socket;
  #parser;
  #request;
  #frame;
  #isReusable = false;

  #listeners = {
    data: (chunk) => this.#parser.execute(chunk),
    drain: () => drained(this.#request),
    end: () => this.#inContext(() => this.#onEnd()),
    error: (error) => this.#inContext(() => this.#onError(error)),
    close: () => this.#inContext(() => this.#onClose()),
    timeout: () => this.#inContext(() => this.#request.res.emit('timeout')),
  };

  constructor(socket) {
    this.#socket = socket;
    this.#parser = new Parser(this, socket);
  }

  carry(request, frame) {
    const socket = this.#socket;
    // A program that has no agent may start a request on the socket of its last one.
    if (this.#request) this.#letGo();
    this.#request = request;
    this.#frame = frame;
    this.#isReusable = true;
    const skipsBody = request.method === 'HEAD' || request.method === 'CONNECT';
    this.#parser.start(request, frame, native.responseReader, skipsBody);
    socket.parser = request.parser = this.#parser;
    socket._httpMessage = request;
    request.socket = socket;
    request[OWNER] = this;
    for (const event of ['error', 'data', 'end', 'close', 'drain']) this.#listen(event);
    if (request.timeoutCb) socket.once('timeout', request.timeoutCb);
    else if (request.timeout !== undefined || request.agent?.options?.timeout)
      watchTimeout(request);
    request.emit('socket', socket);
    request._flush();
  }

  createMessage() {
    return new IncomingMessage(this.#socket);
  }

  isBackedUp() {
    return false;
  }

  onHead(response, bits) {
    const request = this.#request;
    const status = response.statusCode;
    // A second response answers nothing, so nothing more of this server can be trusted.
    if (request.res) return this.#abandon();
    response.upgrade = (response.upgrade && status === 101) || request.method === 'CONNECT';
    if (response.upgrade) return this.#handOver(response);
    if (status < 200 && status !== 101) {
      if (status === 100) request.emit('continue');
      return request.emit('information', informationOf(response));
    }
    if (!(bits & KEEP_ALIVE)) request.shouldKeepAlive = false;
    request.res = response;
    response.req = request;
    if (channels.clientResponseFinish.hasSubscribers) {
      channels.clientResponseFinish.publish({ request, response });
    }
    response.on('end', () => this.#request === request && this.#onResponseRead());
    this.#listen('timeout');
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  onMessageEnd(response) {
    if (response.statusCode !== 101) return;
    // What follows is no longer HTTP, and the request has not asked for it.
    this.#isReusable = false;
    this.#stopParsing();
  }

  onIdle(isPartial) {
    if (!this.#request.res?.complete) return;
    if (isPartial) this.#isReusable = false;
    this.#stopParsing();
  }

  onInputEnd() {}

  onFault(error) {
    // The end of the socket tells a request of a response that was cut short.
    if (error.code === 'HPE_INVALID_EOF_STATE') return;
    this.#abandon();
    this.#fail(error);
  }

  onSent(request) {
    if (this.#request === request && request.res?.readableEnded) this.#releaseIfDone();
  }

  #onResponseRead() {
    const socket = this.#socket;
    const { shouldKeepAlive, timeoutCb } = this.#request;
    if (timeoutCb) socket.removeListener('timeout', timeoutCb);
    this.#unlisten('timeout');
    if (shouldKeepAlive && this.#isReusable) return this.#releaseIfDone();
    if (!socket.writable) return;
    if (socket.destroySoon) socket.destroySoon();
    else socket.end();
  }

  /** The socket is offered for the next request after the listeners of 'end' have run. */
  #releaseIfDone() {
    const request = this.#request;
    const socket = this.#socket;
    const mayReuse = request.shouldKeepAlive && this.#isReusable && !request.res.aborted;
    if (!mayReuse || !request.writableFinished) return;
    if (request.timeoutCb) socket.setTimeout?.(0);
    this.#letGo();
    request.timeoutCb = null;
    request.destroyed = true;
    request.res.socket = null;
    const ignore = () => {};
    socket.on('error', ignore);
    process.nextTick(() => {
      close(request);
      socket.removeListener('error', ignore);
      socket.emit('free');
    });
  }

  #handOver(response) {
    const request = this.#request;
    const socket = this.#socket;
    const head = this.#parser.handOver();
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    request.res = response;
    if (request.listenerCount(event) === 0) return this.#abandon();
    if (request.timeoutCb) socket.removeListener('timeout', request.timeoutCb);
    this.#letGo();
    request.upgradeOrConnect = true;
    socket.emit('agentRemove');
    socket._httpMessage = null;
    socket.readableFlowing = null;
    request.emit(event, response, socket, head);
    close(request);
  }

  #onEnd() {
    const hangsUp = !this.#request.res && !this.#socket._hadError;
    this.#parser.finish();
    this.#abandon();
    if (hangsUp) this.#fail(connectionReset('socket hang up'));
  }

  #onError(error) {
    this.#fail(error);
    this.#parser.finish();
    this.#stopParsing();
  }

  #onClose() {
    const request = this.#request;
    const response = request.res;
    // What a slow reader has left in the socket is still part of the response.
    if (!this.#socket._hadError) this.#socket.read?.();
    this.#stopParsing();
    request.destroyed = true;
    if (response?.complete === false) response.destroy(connectionReset('aborted'));
    if (!response && !this.#socket._hadError) this.#fail(connectionReset('socket hang up'));
    close(request);
  }

  #fail(error) {
    this.#socket._hadError = true;
    reportError(this.#request, error);
  }

  #abandon() {
    this.#stopParsing();
    this.#socket.destroy();
  }

  #stopParsing() {
    this.#parser.stop();
    this.#unlisten('data');
    this.#unlisten('end');
    this.#socket.parser = this.#request.parser = null;
  }

  #letGo() {
    this.#stopParsing();
    for (const event of ['error', 'close', 'drain', 'timeout']) this.#unlisten(event);
    this.#request = this.#frame = undefined;
  }

  #listen(event) {
    this.#socket.on(event, this.#listeners[event]);
  }

  #unlisten(event) {
    this.#socket.removeListener(event, this.#listeners[event]);
  }

  /** A socket that is used again still calls back in the context that opened it. */
  #inContext(action) {
    // An earlier listener of the same event may have let the socket go.
    if (this.#request === undefined) return;
    const outer = context.swap(this.#frame);
    try {
      action();
    } finally {
      context.swap(outer);
    }
  }
}

/** `frame` is the asynchronous context in which the request was made. */
function carry(request, socket, frame) {
  if (!connections.has(socket)) connections.set(socket, new ClientConnection(socket));
  connections.get(socket).carry(request, frame);
}

module.exports = { carry, reportError, watchTimeout };
