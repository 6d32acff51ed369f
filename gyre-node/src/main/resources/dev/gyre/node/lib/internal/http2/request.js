// The request of the compatibility API.
'use strict';

const { Readable } = require('stream');
const { invalidArgValue } = require('internal/errors');
const { INNER, socketOfStream } = require('internal/http2/socket-views');
const { validateString } = require('internal/validate');

// Not private fields: frameworks give requests prototypes of their own.
const STATE = Symbol('request');

class Http2ServerRequest extends Readable {
  constructor(stream, headers, options, rawHeaders) {
    super({ autoDestroy: false, ...options });
    const state = { stream, headers, rawHeaders, trailers: {}, rawTrailers: [], isAborted: false };
    this[STATE] = state;
    stream[INNER].request = this;
    stream.on('trailers', (trailers, flags, raw) => {
      Object.assign(state.trailers, trailers);
      state.rawTrailers.push(...raw);
    });
    stream.on('end', () => this.push(null));
    // As with HTTP/1.1, a broken stream shows as 'aborted' and 'close'.
    stream.on('error', () => {});
    stream.on('timeout', () => this.emit('timeout'));
    stream.on('aborted', () => {
      state.isAborted = true;
      this.emit('aborted');
    });
    stream.on('close', () => {
      state.isClosed = true;
      this.push(null);
      if (!state.isReading && this.readableFlowing === null) this.resume();
      this.emit('close');
    });
  }

  get aborted() {
    return this[STATE].isAborted;
  }

  get complete() {
    return this.aborted || this.readableEnded || this.stream.destroyed;
  }

  get stream() {
    return this[STATE].stream;
  }

  get headers() {
    return this[STATE].headers;
  }

  get rawHeaders() {
    return this[STATE].rawHeaders;
  }

  get trailers() {
    return this[STATE].trailers;
  }

  get rawTrailers() {
    return this[STATE].rawTrailers;
  }

  get httpVersion() {
    return '2.0';
  }

  get httpVersionMajor() {
    return 2;
  }

  get httpVersionMinor() {
    return 0;
  }

  get socket() {
    return socketOfStream(this.stream);
  }

  get connection() {
    return this.socket;
  }

  get method() {
    return this.headers[':method'];
  }

  set method(method) {
    validateString(method, 'method');
    if (method.trim() === '') throw invalidArgValue('method', method);
    this.headers[':method'] = method;
  }

  get authority() {
    return this.headers[':authority'] ?? this.headers.host;
  }

  get scheme() {
    return this.headers[':scheme'];
  }

  get url() {
    return this.headers[':path'];
  }

  set url(url) {
    this.headers[':path'] = url;
  }

  setTimeout(millis, callback) {
    if (!this[STATE].isClosed) this.stream.setTimeout(millis, callback);
    return this;
  }

  _read() {
    const state = this[STATE];
    const { stream } = state;
    if (state.isReading) return stream.resume();
    state.isReading = true;
    stream.on('data', (chunk) => this.push(chunk) || stream.pause());
  }
}

module.exports = { Http2ServerRequest };
