// http.IncomingMessage. Its header fields stay in Java until somebody asks for them.
'use strict';

const { Readable, finished } = require('stream');

const native = binding('http');

const FIELDS = Symbol('fields');
const HEADER_LIMIT = Symbol('headerLimit');

/** Of these, a message keeps the first value. */
const SINGLE_VALUED = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since
  if-unmodified-since last-modified location max-forwards proxy-authorization referer retry-after
  server user-agent`.split(/\s+/),
);

function IncomingMessage(socket) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // Keeps the stream from reading ahead, so that `_read` tells that somebody wants the body.
  this._readableState.readingMore = true;
  this.socket = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.joinDuplicateHeaders = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this.client = socket;
  this._consuming = false;
  this._dumped = false;
}
Object.setPrototypeOf(IncomingMessage.prototype, Readable.prototype);
Object.setPrototypeOf(IncomingMessage, Readable);

/** `_paused` is the server's own reason not to read. */
function resumeReading(socket) {
  if (socket && !socket._paused && socket.readableFlowing !== true && socket.readable) {
    socket.resume();
  }
}

/** Whether nobody could tell if the message's stream ran its course, for it is empty and unheard. */
const isUnnoticed = (message) =>
  message._eventsCount === 0 && !message._consuming && message._readableState.length === 0;

function completeMessage(message) {
  message.complete = true;
  if (isUnnoticed(message)) message._readableState.ended = true;
  else message.push(null);
}

/** Leaves the message as if it had been read to its end, without the ticks that reading takes. */
function closeUnread(message) {
  const state = message._readableState;
  message._dumped = true;
  state.ended = state.endEmitted = state.destroyed = state.closed = state.closeEmitted = true;
}

function signalOf(message) {
  const controller = new (require('internal/abort').AbortController)();
  if (message.destroyed) controller.abort();
  else message.once('close', () => controller.abort());
  return controller.signal;
}

function combine(message, raw) {
  const fields = {};
  const end = lengthWithinLimit(message, raw);
  for (let i = 0; i < end; i += 2) message._addHeaderLine(raw[i], raw[i + 1], fields);
  return fields;
}

function distinguish(message, raw) {
  const fields = Object.create(null);
  const end = lengthWithinLimit(message, raw);
  for (let i = 0; i < end; i += 2) (fields[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return fields;
}

function lengthWithinLimit(message, raw) {
  const limit = message[HEADER_LIMIT];
  return limit > 0 ? Math.min(raw.length, 2 * limit) : raw.length;
}

/** A property that is computed once `isSettled`, and can be assigned. */
function defineDerived(name, compute, isSettled = () => true) {
  const slot = Symbol(name);
  Object.defineProperty(IncomingMessage.prototype, name, {
    get() {
      if (this[slot] !== undefined) return this[slot];
      const value = compute(this);
      if (isSettled(this)) this[slot] = value;
      return value;
    },
    set(value) {
      this[slot] = value;
    },
    configurable: true,
  });
}

const rawHeadersOf = (message) => (message[FIELDS] ? native.flatten(message[FIELDS]) : []);
const isComplete = (message) => message.complete;

defineDerived('rawHeaders', rawHeadersOf);
defineDerived('signal', signalOf);
defineDerived('rawTrailers', () => []);
defineDerived('headers', (message) => combine(message, message.rawHeaders));
defineDerived('headersDistinct', (message) => distinguish(message, message.rawHeaders));
defineDerived('trailers', (message) => combine(message, message.rawTrailers), isComplete);
defineDerived(
  'trailersDistinct',
  (message) => distinguish(message, message.rawTrailers),
  isComplete,
);

Object.defineProperty(IncomingMessage.prototype, 'connection', {
  get() {
    return this.socket;
  },
  set(socket) {
    this.socket = socket;
  },
  configurable: true,
});

Object.assign(IncomingMessage.prototype, {
  setTimeout(millis, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(millis);
    return this;
  },

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    resumeReading(this.socket);
  },

  /** A message that was not read to its end takes its connection with it. */
  _destroy(error, done) {
    const { socket } = this;
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    // A peer that goes away must not end a program that does not listen for it.
    const report = (outcome) => done(this.listenerCount('error') > 0 ? outcome : null);
    if (!this.aborted || !socket || socket.destroyed) return process.nextTick(report, error);
    socket.destroy(error);
    const stopWatching = finished(socket, (outcome) => {
      stopWatching();
      const cause = outcome?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? error : (outcome ?? error);
      process.nextTick(report, cause);
    });
  },

  /** For packages that make messages of their own. */
  _addHeaderLines(raw, count = raw?.length) {
    if (!(count > 0)) return;
    const fields = this.complete ? this.trailers : this.headers;
    this[this.complete ? 'rawTrailers' : 'rawHeaders'] = raw;
    for (let i = 0; i < count; i += 2) this._addHeaderLine(raw[i], raw[i + 1], fields);
  },

  _addHeaderLine(name, value, fields) {
    const key = name.toLowerCase();
    const earlier = fields[key];
    if (key === 'set-cookie') (fields[key] ??= []).push(value);
    else if (typeof earlier !== 'string') fields[key] = value;
    else if (key === 'cookie') fields[key] = `${earlier}; ${value}`;
    else if (this.joinDuplicateHeaders || !SINGLE_VALUED.has(key)) fields[key] += `, ${value}`;
  },

  /** Discards the body, so that the connection can go on to the next message. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  },
});

module.exports = {
  FIELDS,
  HEADER_LIMIT,
  IncomingMessage,
  closeUnread,
  completeMessage,
  isUnnoticed,
  resumeReading,
};
