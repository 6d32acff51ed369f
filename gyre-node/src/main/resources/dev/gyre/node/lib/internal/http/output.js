// Takes the bytes of an outgoing message to its socket, or keeps them until it has one.
'use strict';

const { Buffer } = require('buffer');
const { NEEDS_LATIN1 } = require('internal/http/head');

const CORKS = Symbol('corks');
const NEEDS_DRAIN = Symbol('needsDrain');

/** Up to this size, copying bytes into the text around them is cheaper than a gathering write. */
const SMALL_CHUNK = 8 * 1024;

const mayWrite = (message, socket) => socket?._httpMessage === message && socket.writable;

/** Returns whether there is room for more. */
function writeRaw(message, data, encoding, callback) {
  const { socket } = message;
  // The message hears of this through 'close'.
  if (socket?.destroyed) return false;
  if (mayWrite(message, socket)) {
    if (message.outputData.length > 0) writeKept(message, socket);
    return socket.write(data, encoding, callback);
  }
  message.outputData.push({ data, encoding, callback });
  message.outputSize += data.length;
  return message.outputSize < message.writableHighWaterMark;
}

function writeKept(message, socket) {
  const kept = message.outputData;
  message.outputData = [];
  message.outputSize = 0;
  if (kept.length > 1) socket.cork();
  for (const { data, encoding, callback } of kept) socket.write(data, encoding, callback);
  if (kept.length > 1) socket.uncork();
}

/** Sends the head if it is due, and a chunk between two pieces of framing, all in one write. */
function send(message, before, chunk, encoding, after, callback) {
  if (!message._headerSent && message._header !== null) {
    message._headerSent = true;
    before = message._header + before;
  }
  if (before === '' && after === '') return message._writeRaw(chunk, encoding, callback);
  if (typeof chunk === 'string') {
    if (chunk === '' || encoding === 'latin1') {
      return message._writeRaw(before + chunk + after, 'latin1', callback);
    }
    if ((!encoding || encoding === 'utf8') && !message[NEEDS_LATIN1]) {
      return message._writeRaw(before + chunk + after, 'utf8', callback);
    }
  } else if (chunk.length <= SMALL_CHUNK) {
    const text = Buffer.prototype.latin1Slice.call(chunk);
    return message._writeRaw(before + text + after, 'latin1', callback);
  }
  const { socket } = message;
  socket?.cork();
  try {
    if (before !== '') message._writeRaw(before, 'latin1');
    if (after === '') return message._writeRaw(chunk, encoding, callback);
    message._writeRaw(chunk, encoding);
    return message._writeRaw(after, 'latin1', callback);
  } finally {
    socket?.uncork();
  }
}

/** When the message has been given its socket. */
function flush(message) {
  const { socket } = message;
  if (!socket?.writable) return;
  for (let corks = message[CORKS]; corks > 0; corks--) socket.cork();
  if (message.outputData.length > 0) writeKept(message, socket);
  if (message.finished) message._finish();
  else if (!socket.writableNeedDrain) drained(message);
}

function drained(message) {
  if (!message[NEEDS_DRAIN] || message.finished) return;
  message[NEEDS_DRAIN] = false;
  message.emit('drain');
}

module.exports = { CORKS, NEEDS_DRAIN, drained, flush, send, writeRaw };
