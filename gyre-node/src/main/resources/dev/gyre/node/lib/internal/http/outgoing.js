// http.OutgoingMessage. The members that start with an underscore have Node's names and meanings,
// because packages and the stream module depend on them.
'use strict';

const { Buffer } = require('buffer');
const EventEmitter = require('events');
const { Stream, getDefaultHighWaterMark } = require('stream');
const { codedError, invalidArgType } = require('internal/errors');
const { NEEDS_LATIN1, sectionOf, storeHead } = require('internal/http/head');
const { HEADERS, UNIQUE, methods: headerMethods } = require('internal/http/headers');
const { CORKS, NEEDS_DRAIN, flush, send, writeRaw } = require('internal/http/output');

/** Hears `onSent(message)` before any listener hears 'finish'. */
const OWNER = Symbol('owner');
const HIGH_WATER_MARK = Symbol('highWaterMark');
const REJECTS_BODY = Symbol('rejectsBody');
const BODY_BYTES = Symbol('bodyBytes');
const ERRORED = Symbol('errored');
const IS_SENT = Symbol('isSent');

function OutgoingMessage(options) {
  Stream.call(this);
  this.outputData = [];
  this.outputSize = 0;
  this.writable = true;
  this.destroyed = false;
  this.finished = false;
  this.socket = null;
  this.chunkedEncoding = false;
  this.shouldKeepAlive = true;
  this._header = null;
  this._headerSent = false;
  this._contentLength = null;
  this._closed = false;
  this[HEADERS] = null;
  this[HIGH_WATER_MARK] = options?.highWaterMark;
  this[REJECTS_BODY] = options?.rejectNonStandardBodyWrites;
}
Object.setPrototypeOf(OutgoingMessage.prototype, Stream.prototype);
Object.setPrototypeOf(OutgoingMessage, Stream);

// What few messages change is inherited, so that making one costs less.
Object.assign(OutgoingMessage.prototype, {
  maxRequestsOnConnectionReached: false,
  sendDate: false,
  strictContentLength: false,
  useChunkedEncodingByDefault: true,
  _defaultKeepAlive: true,
  _hasBody: true,
  _keepAliveTimeout: 0,
  _last: false,
  _removedConnection: false,
  _removedContLen: false,
  _removedTE: false,
  _trailer: '',
  [BODY_BYTES]: 0,
  [CORKS]: 0,
  [ERRORED]: null,
  [IS_SENT]: false,
  [NEEDS_DRAIN]: false,
  [NEEDS_LATIN1]: false,
  [OWNER]: null,
  [UNIQUE]: null,
});

function requireChunk(chunk) {
  if (typeof chunk === 'string' || chunk instanceof Uint8Array) return;
  if (chunk === null) {
    throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  }
  if (require('util/types').isUint8Array(chunk)) return;
  throw invalidArgType('chunk', 'of type string or an instance of Buffer or Uint8Array', chunk);
}

const sizeOf = (chunk, encoding) =>
  typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding) : chunk.byteLength;

function refuseWrite(message, callback) {
  const error = message.finished
    ? codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end')
    : codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
  const isHeard = !message.destroyed;
  process.nextTick(() => {
    if (typeof callback === 'function') callback(error);
    if (isHeard && !message._closed) message.emit('error', error);
  });
}

function checkLength(message, size, isLast) {
  const total = message[BODY_BYTES] + size;
  const promised = message._contentLength;
  const isCounted = promised !== null && message._hasBody && !message.chunkedEncoding;
  if (isCounted && !message._removedContLen && (isLast ? total !== promised : total > promised)) {
    const text = `Response body's content-length of ${total} byte(s) does not match the content-length of ${promised} byte(s) set in header`;
    throw codedError(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', text);
  }
  message[BODY_BYTES] = total;
}

function refuseBodyIfAsked(message) {
  if (!message[REJECTS_BODY]) return;
  const text = 'Adding content for this request method or response status is not allowed.';
  throw codedError(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', text);
}

/** `closing` follows the chunk, if the message is in chunks. */
function sendChunk(message, chunk, encoding, closing, callback) {
  if (!message.chunkedEncoding) return send(message, '', chunk, encoding, '', callback);
  const size = sizeOf(chunk, encoding);
  if (size === 0) return send(message, '', '', 'latin1', closing, callback);
  return send(message, `${size.toString(16)}\r\n`, chunk, encoding, `\r\n${closing}`, callback);
}

function endAgain(message, chunk, callback) {
  if (chunk) return refuseWrite(message, callback);
  if (typeof callback !== 'function') return;
  if (!message.writableFinished) return message.on('finish', callback);
  const text = 'Cannot call end after a stream was finished';
  callback(codedError(Error, 'ERR_STREAM_ALREADY_FINISHED', text));
}

function sent(message) {
  if (message.socket?._hadError) return;
  message[IS_SENT] = true;
  message[OWNER]?.onSent(message);
  message.emit('finish');
}

const uncork = (socket) => socket.uncork();

function whenAssigned(message, action) {
  if (message.socket) action(message.socket);
  else message.once('socket', action);
}

Object.assign(OutgoingMessage.prototype, headerMethods, {
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return write(this, chunk, undefined, encoding);
    return write(this, chunk, encoding, callback);
  },

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') end(this, '', undefined, chunk);
    else if (typeof encoding === 'function') end(this, chunk || '', undefined, encoding);
    else end(this, chunk || '', encoding, callback);
    return this;
  },

  addTrailers(headers) {
    if (headers === undefined || headers === null) {
      throw invalidArgType('headers', 'of type object', headers);
    }
    this._trailer = sectionOf(this, headers, 'Trailer');
    this[NEEDS_LATIN1] = true;
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('');
  },

  cork() {
    this[CORKS]++;
    this.socket?.cork();
  },

  uncork() {
    if (this[CORKS] > 0) this[CORKS]--;
    this.socket?.uncork();
  },

  setTimeout(millis, callback) {
    if (callback) this.on('timeout', callback);
    whenAssigned(this, (socket) => socket.setTimeout(millis));
    return this;
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[ERRORED] = error;
    whenAssigned(this, (socket) => socket.destroy(error));
    return this;
  },

  pipe() {
    this.emit('error', codedError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },

  _implicitHeader() {
    const text = 'The _implicitHeader() method is not implemented';
    throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', text);
  },

  _storeHeader(startLine, headers) {
    if (storeHead(this, startLine, headers)) this._send('');
  },

  _send(data, encoding, callback) {
    return send(this, '', data, encoding, '', callback);
  },

  _writeRaw(data, encoding, callback) {
    if (typeof encoding === 'function') return writeRaw(this, data, undefined, encoding);
    return writeRaw(this, data, encoding, callback);
  },

  _flush() {
    flush(this);
  },

  /** All of the message is with its socket. */
  _finish() {
    this.emit('prefinish');
  },

  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },
});

function write(message, chunk, encoding, callback) {
  requireChunk(chunk);
  if (message.finished || message.destroyed) {
    refuseWrite(message, callback);
    return false;
  }
  if (!message._header) message._implicitHeader();
  if (message.strictContentLength) checkLength(message, sizeOf(chunk, encoding), false);
  if (!message._hasBody) {
    refuseBodyIfAsked(message);
    if (typeof callback === 'function') process.nextTick(callback);
    return true;
  }
  const { socket } = message;
  // The writes of one tick leave together.
  if (socket && !socket.writableCorked) {
    socket.cork();
    process.nextTick(uncork, socket);
  }
  const hasRoom = sendChunk(message, chunk, encoding, '', callback);
  if (!hasRoom) message[NEEDS_DRAIN] = true;
  return hasRoom;
}

function end(message, chunk, encoding, callback) {
  if (message.finished) return endAgain(message, chunk, callback);
  requireChunk(chunk);
  if (!message._header) {
    message._contentLength = sizeOf(chunk, encoding);
    message._implicitHeader();
  }
  if (message.strictContentLength) checkLength(message, sizeOf(chunk, encoding), true);
  if (!message._hasBody && chunk !== '') refuseBodyIfAsked(message);
  if (typeof callback === 'function') message.once('finish', callback);
  const onWritten = () => sent(message);
  if (message._hasBody) {
    const closing = message.chunkedEncoding ? `0\r\n${message._trailer}\r\n` : '';
    sendChunk(message, chunk, encoding, closing, onWritten);
  } else {
    send(message, '', '', 'latin1', '', onWritten);
  }
  message.finished = true;
  if (message[CORKS] > 0) message[CORKS] = 0;
  const { socket } = message;
  if (!socket) return;
  for (let corks = socket.writableCorked; corks > 0; corks--) socket.uncork();
  if (socket._httpMessage === message && message.outputData.length === 0) message._finish();
}

const computed = {
  get closed() {
    return this._closed;
  },
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get errored() {
    return this[ERRORED];
  },
  get headersSent() {
    return Boolean(this._header);
  },
  get writableCorked() {
    return this[CORKS];
  },
  get writableEnded() {
    return this.finished;
  },
  get writableFinished() {
    return this[IS_SENT] || (this.finished && this.writableLength === 0);
  },
  get writableHighWaterMark() {
    return (
      this.socket?.writableHighWaterMark ?? this[HIGH_WATER_MARK] ?? getDefaultHighWaterMark(false)
    );
  },
  get writableLength() {
    return this.outputSize + (this.socket?.writableLength ?? 0);
  },
  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this[NEEDS_DRAIN];
  },
  get writableObjectMode() {
    return false;
  },
};
for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(computed))) {
  Object.defineProperty(OutgoingMessage.prototype, name, { ...descriptor, enumerable: false });
}

/** Emits 'close', once. */
function close(message) {
  if (message._closed) return;
  message.destroyed = true;
  message._closed = true;
  message.emit('close');
}

module.exports = { ERRORED, HIGH_WATER_MARK, OWNER, OutgoingMessage, close };
