// The response of the compatibility API.
'use strict';

const { Stream } = require('stream');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateHeaderName } = require('internal/http/headers');
const { linksOf } = require('internal/http/hints');
const { http2Error } = require('internal/http2/errors');
const { OF_TRAILERS, Outgoing } = require('internal/http2/headers');
const { INNER, socketOfStream } = require('internal/http2/socket-views');
const { validateFunction, validateObject, validateString } = require('internal/validate');
const { warnOnce } = require('internal/warn-once');

const STATE = Symbol('response');
const NO_STATUS_MESSAGE = 'Status message is not supported by HTTP/2 (RFC7540 8.1.2.4)';
const NO_CONNECTION = 'The provided connection header is not valid, the value will be dropped';

const warn = (message) => warnOnce(message, 'UnsupportedWarning', undefined, message);

function keyOf(name) {
  validateString(name, 'name');
  return name.trim().toLowerCase();
}

function checkedKey(name, value) {
  const key = keyOf(name);
  if (key.startsWith(':')) throw http2Error('PSEUDOHEADER_NOT_ALLOWED');
  validateHeaderName(key);
  if (value === undefined || value === null) throw http2Error('INVALID_HEADER_VALUE', value, key);
  return key;
}

function requireUnsent(response) {
  if (response.headersSent) throw http2Error('HEADERS_SENT');
}

/** The names and values of a list that is flat, or made of pairs. */
function pairsOf(list) {
  const flat = Array.isArray(list[0]) ? list.flatMap(([name, value]) => [name, value]) : list;
  if (flat.length % 2 !== 0) throw invalidArgValue('headers', list);
  return Array.from({ length: flat.length / 2 }, (_, at) => flat.slice(2 * at, 2 * at + 2));
}

/** The answer to HEAD is over with its head, but finishes only when the program has ended it. */
function finishIfOver(response) {
  const state = response[STATE];
  const { stream } = state;
  const awaitsEnd = stream.headRequest && !state.isEnded;
  if (state.isFinished || !state.hasStreamClosed || awaitsEnd) return;
  state.isFinished = true;
  response.emit('finish');
  response.emit('close');
}

function sendInterim({ stream }, headers) {
  if (stream.headersSent || stream.closed) return false;
  stream.additionalHeaders(headers);
  return true;
}

class Http2ServerResponse extends Stream {
  constructor(stream, options) {
    super(options);
    const [headers, trailers] = [{ __proto__: null }, { __proto__: null }];
    const state = { stream, headers, trailers, statusCode: 200, sendDate: true, isEnded: false };
    this[STATE] = state;
    this.writable = true;
    this.req = stream[INNER].request;
    stream[INNER].lastBlock = () => new Outgoing(trailers).toBlock(OF_TRAILERS);
    stream.on('drain', () => this.emit('drain'));
    stream.on('timeout', () => this.emit('timeout'));
    stream.on('close', () => {
      state.hasStreamClosed = true;
      finishIfOver(this);
    });
  }

  get stream() {
    return this[STATE].stream;
  }

  get socket() {
    return this[STATE].isFinished ? undefined : socketOfStream(this.stream);
  }

  get connection() {
    return this.socket;
  }

  get finished() {
    return this[STATE].isEnded;
  }

  get writableEnded() {
    return this[STATE].isEnded;
  }

  get headersSent() {
    return this.stream.headersSent;
  }

  /** Middleware made for HTTP/1.1 asks this in place of `headersSent`. */
  get _header() {
    return this.headersSent;
  }

  get sendDate() {
    return this[STATE].sendDate;
  }

  set sendDate(sends) {
    this[STATE].sendDate = Boolean(sends);
  }

  get statusCode() {
    return this[STATE].statusCode;
  }

  set statusCode(given) {
    const code = given | 0;
    if (code >= 100 && code < 200) throw http2Error('INFO_STATUS_NOT_ALLOWED');
    if (code < 100 || code > 599) throw http2Error('STATUS_INVALID', code);
    this[STATE].statusCode = code;
  }

  get statusMessage() {
    warn(NO_STATUS_MESSAGE);
    return '';
  }

  set statusMessage(_) {
    warn(NO_STATUS_MESSAGE);
  }

  getHeader(name) {
    return this[STATE].headers[keyOf(name)];
  }

  hasHeader(name) {
    return keyOf(name) in this[STATE].headers;
  }

  getHeaderNames() {
    return Object.keys(this[STATE].headers);
  }

  getHeaders() {
    return { __proto__: null, ...this[STATE].headers };
  }

  setHeader(name, value) {
    const key = checkedKey(name, value);
    requireUnsent(this);
    if (key === 'connection') warn(NO_CONNECTION);
    else this[STATE].headers[key] = value;
    return this;
  }

  appendHeader(name, value) {
    const earlier = this[STATE].headers[checkedKey(name, value)];
    return this.setHeader(name, earlier === undefined ? value : [earlier, value].flat());
  }

  removeHeader(name) {
    const key = keyOf(name);
    requireUnsent(this);
    if (key === 'date') this.sendDate = false;
    delete this[STATE].headers[key];
  }

  setTrailer(name, value) {
    this[STATE].trailers[checkedKey(name, value)] = value;
  }

  addTrailers(trailers) {
    for (const [name, value] of Object.entries(trailers)) this.setTrailer(name, value);
  }

  writeHead(statusCode, statusMessage, headers) {
    requireUnsent(this);
    if (this.stream.closed) return this;
    if (typeof statusMessage === 'string') warn(NO_STATUS_MESSAGE);
    else headers ??= statusMessage;
    const pairs = Array.isArray(headers) ? pairsOf(headers) : Object.entries(headers ?? {});
    for (const [name] of pairs) delete this[STATE].headers[keyOf(name)];
    for (const [name, value] of pairs) this.appendHeader(name, value);
    this.statusCode = statusCode;
    const { stream, sendDate, isEnded: endStream } = this[STATE];
    stream.respond({ ...this[STATE].headers, ':status': this.statusCode }, { sendDate, endStream });
    return this;
  }

  _implicitHeader() {
    this.writeHead(this.statusCode);
  }

  flushHeaders() {
    if (!this.headersSent) this._implicitHeader();
  }

  writeContinue() {
    return sendInterim(this, { ':status': 100 });
  }

  writeEarlyHints(hints) {
    validateObject(hints, 'hints');
    const link = linksOf(hints.link);
    return link !== '' && sendInterim(this, { ...hints, ':status': 103, link });
  }

  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const { stream, isEnded } = this[STATE];
    if (isEnded || stream.closed) {
      const error = isEnded
        ? codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end')
        : http2Error('INVALID_STREAM');
      if (typeof callback === 'function') process.nextTick(callback, error);
      return false;
    }
    this.flushHeaders();
    if (!stream.writableEnded) return stream.write(chunk, encoding, callback);
    // The method or the status allows no body.
    if (typeof callback === 'function') process.nextTick(callback);
    return true;
  }

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, callback] = [undefined, chunk];
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const state = this[STATE];
    if (state.isEnded || state.isFinished) {
      if (typeof callback === 'function') process.nextTick(callback);
      return this;
    }
    if (chunk !== undefined && chunk !== null) this.write(chunk, encoding);
    if (typeof callback === 'function') this.once('finish', callback);
    if (Object.keys(state.trailers).length > 0) this.flushHeaders();
    state.isEnded = true;
    this.flushHeaders();
    state.stream.end();
    finishIfOver(this);
    return this;
  }

  destroy(error) {
    this.stream.destroy(error);
  }

  setTimeout(millis, callback) {
    this.stream.setTimeout(millis, callback);
    return this;
  }

  cork() {
    this.stream.cork();
  }

  uncork() {
    this.stream.uncork();
  }

  createPushResponse(headers, callback) {
    validateFunction(callback, 'callback');
    if (this.stream.closed) return process.nextTick(callback, http2Error('INVALID_STREAM'));
    this.stream.pushStream(headers, (error, pushed) => {
      if (error) callback(error);
      else callback(null, new Http2ServerResponse(pushed));
    });
  }
}

for (const name of ['Corked', 'Finished', 'HighWaterMark', 'Length', 'NeedDrain', 'ObjectMode']) {
  Object.defineProperty(Http2ServerResponse.prototype, `writable${name}`, {
    get() {
      return this.stream[`writable${name}`];
    },
    configurable: true,
  });
}

module.exports = { Http2ServerResponse };
