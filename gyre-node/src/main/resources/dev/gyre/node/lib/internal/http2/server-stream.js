// A stream on which a server answers.
'use strict';

const { setImmediate } = require('timers');
const { http2Error } = require('internal/http2/errors');
const { OF_REQUESTS, OF_RESPONSES, Outgoing, flagsOf } = require('internal/http2/headers');
const { INNER } = require('internal/http2/socket-views');
const { Http2Stream } = require('internal/http2/stream');
const { validateFunction, validateObject } = require('internal/validate');

const BODILESS = [204, 205, 304];

let date = { second: 0, text: '' };

function today() {
  const second = Math.floor(Date.now() / 1000);
  if (second !== date.second) date = { second, text: new Date(second * 1000).toUTCString() };
  return date.text;
}

/** Checks the status, and adds it and the date if they are missing. */
function responseHeaders(given, { sendDate }) {
  const headers = new Outgoing(given);
  const status = Number(headers.fill(':status', 200));
  if (!(status >= 200 && status <= 599)) throw http2Error('STATUS_INVALID', status);
  if (sendDate !== false) headers.fill('date', today());
  return { headers, status, isBodiless: BODILESS.includes(status) };
}

/** A body that nobody reads would hold the stream open, so the client is told to stop sending it. */
function dropUnreadBody(flow) {
  if (!flow.hasEnded || flow.hasPeerEnded || !flow.isUnread) return;
  setImmediate(() => flow.isUnread && flow.stream.close());
}

class ServerHttp2Stream extends Http2Stream {
  constructor(link, id, request) {
    super(link);
    const flow = this[INNER];
    flow.scheme = request[':scheme'];
    flow.authority = request[':authority'] ?? request.host;
    flow.isHeadRequest = request[':method'] === 'HEAD';
    flow.onTrailersSent = () => dropUnreadBody(flow);
    flow.number(id);
    flow.open();
    this.on('finish', flow.onTrailersSent);
    if (flow.isHeadRequest) this.end();
    flow.publish('created', { headers: request });
  }

  get pushAllowed() {
    const { link } = this[INNER];
    return !this.closed && !link.isClosed && !link.isDestroyed && link.remote.enablePush;
  }

  respond(given, options = {}) {
    const flow = this[INNER];
    flow.requireLive();
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    validateObject(options, 'options');
    const { headers, isBodiless } = responseHeaders(given, options);
    const block = headers.toBlock(OF_RESPONSES);
    const hasNothing = this.writableEnded && this.writableLength === 0;
    const isLast = Boolean(options.endStream) || isBodiless || hasNothing;
    Object.assign(flow, { sentHeaders: headers, hasSentHead: true, hasEnded: isLast });
    if (options.waitForTrailers && !isLast) flow.trailers = 'wanted';
    if (!flow.sendBlock('head', block, isLast)) flow.hasEnded = true;
    if (this.writableFinished) dropUnreadBody(flow);
    else if (isLast) this.end();
    if (!flow.channels.finish.hasSubscribers) return;
    flow.publish('finish', { headers: this.sentHeaders, flags: flagsOf(isLast) });
  }

  respondWithFD(fd, headers, options) {
    require('internal/http2/files').sendDescriptor(this, fd, headers, options);
  }

  respondWithFile(path, headers, options) {
    require('internal/http2/files').sendPath(this, path, headers, options);
  }

  additionalHeaders(given) {
    const flow = this[INNER];
    flow.requireLive();
    if (this.headersSent) throw http2Error('HEADERS_AFTER_RESPOND');
    const headers = new Outgoing(given);
    const block = headers.toBlock(OF_RESPONSES);
    const status = Number(headers.get(':status'));
    if (status === 101) throw http2Error('STATUS_101');
    if (!(status >= 100 && status < 200)) throw http2Error('INVALID_INFO_STATUS', status);
    (flow.sentInfoHeaders ??= []).push(headers.toObject());
    flow.sendBlock('head', block, false);
  }

  pushStream(given, options, callback) {
    const { link, scheme, authority } = this[INNER];
    if (!this.pushAllowed) throw http2Error('PUSH_DISABLED');
    if (this.id % 2 === 0) throw http2Error('NESTED_PUSH');
    if (typeof options === 'function') [options, callback] = [undefined, options];
    validateFunction(callback, 'callback');
    if (options !== undefined) validateObject(options, 'options');
    const headers = new Outgoing(given);
    headers.fill(':method', 'GET');
    if (headers.get('host') === undefined) headers.fill(':authority', authority);
    headers.fill(':scheme', scheme);
    headers.fill(':path', '/');
    const block = headers.toBlock(OF_REQUESTS);
    const id = link.takeId();
    if (id === undefined) return process.nextTick(callback, http2Error('OUT_OF_STREAMS'));
    const request = headers.toObject();
    const pushed = new ServerHttp2Stream(link, id, request);
    pushed[INNER].sendBlock('promise', block, this.id);
    pushed[INNER].peerEnded();
    if (options?.endStream) pushed.end();
    process.nextTick(() => {
      pushed[INNER].publish('start', { headers: request });
      callback(null, pushed, request, 0);
    });
  }
}

module.exports = { ServerHttp2Stream, responseHeaders };
