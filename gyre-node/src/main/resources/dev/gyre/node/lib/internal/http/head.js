// Has Java write a message's head and trailers, and notes on the message what follows from them.
'use strict';

const { codedError, invalidArgValue } = require('internal/errors');
const { invalidChar } = require('internal/http/errors');
const {
  HEADERS,
  UNIQUE,
  validateHeaderName,
  validateHeaderValue,
} = require('internal/http/headers');

const native = binding('http');

// Wishes and outcomes, as in OutgoingHead.java.
const KEEP_ALIVE = 1;
const MAY_CHUNK = 1 << 1;
const HAS_BODY = 1 << 2;
const HAS_AGENT = 1 << 3;
const IS_LAST_ALLOWED = 1 << 4;
const STATUS_FORBIDS_BODY = 1 << 5;
const NO_CONNECTION = 1 << 6;
const NO_LENGTH = 1 << 7;
const NO_CODING = 1 << 8;
const CHUNKED = 1 << 1;
const CLOSES = 1 << 2;
const EXPECTS = 1 << 3;
const ASCII = 1 << 4;

/** Set on a message whose head or trailers differ between UTF-8 and the wire's Latin-1. */
const NEEDS_LATIN1 = Symbol('needsLatin1');

/** `headers` is an object, a list of pairs, or names and values in turn. */
function forEachField(headers, visit) {
  if (!headers) return;
  if (!Array.isArray(headers)) {
    const names = Object.keys(headers);
    for (let i = 0; i < names.length; i++) visit(names[i], headers[names[i]]);
  } else if (Array.isArray(headers[0])) {
    for (const [name, value] of headers) visit(name, value);
  } else {
    if (headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
    for (let i = 0; i < headers.length; i += 2) visit(headers[i], headers[i + 1]);
  }
}

/** Names and values in turn, a pair for each line. */
function linesOf(message, headers) {
  const lines = [];
  function add(name, value) {
    if (typeof name !== 'string') validateHeaderName(name);
    if (value === undefined) validateHeaderValue(name, value);
    if (!Array.isArray(value)) return lines.push(name, `${value}`);
    const key = name.toLowerCase();
    const sharesLine = message[UNIQUE]?.has(key) || (key === 'cookie' && value.length > 1);
    for (const each of sharesLine ? [value.join('; ')] : value) {
      if (each === undefined) validateHeaderValue(name, each);
      lines.push(name, `${each}`);
    }
  }
  if (headers === message[HEADERS]) headers?.forEach((entry) => add(entry[0], entry[1]));
  else forEachField(headers, add);
  return lines;
}

const wishesOf = (message) =>
  (message.shouldKeepAlive ? KEEP_ALIVE : 0) |
  (message.useChunkedEncodingByDefault ? MAY_CHUNK : 0) |
  (message._hasBody ? HAS_BODY : 0) |
  (message.agent ? HAS_AGENT : 0) |
  (message.maxRequestsOnConnectionReached ? IS_LAST_ALLOWED : 0) |
  (message.statusCode === 204 || message.statusCode === 304 ? STATUS_FORBIDS_BODY : 0) |
  (message._removedConnection ? NO_CONNECTION : 0) |
  (message._removedContLen ? NO_LENGTH : 0) |
  (message._removedTE ? NO_CODING : 0);

function serialize(message, startLine, lines) {
  const timeout = message._keepAliveTimeout;
  try {
    return native.head(
      startLine,
      lines,
      wishesOf(message),
      message.sendDate,
      message._contentLength ?? -1,
      timeout && message._defaultKeepAlive ? Math.floor(timeout / 1000) : -1,
      message._maxRequestsPerSocket,
    );
  } catch (error) {
    // Thrown again so that the code shows in the stack, as in Node.
    throw error?.code ? codedError(error.constructor, error.code, error.message) : error;
  }
}

/** Returns whether the head has to leave at once, because the peer is to answer it. */
function storeHead(message, startLine, headers) {
  const result = serialize(message, startLine, linesOf(message, headers));
  const outcome = result[1];
  message._header = result[0];
  message._headerSent = false;
  message.shouldKeepAlive = (outcome & KEEP_ALIVE) !== 0;
  message.chunkedEncoding = (outcome & CHUNKED) !== 0;
  if (outcome & CLOSES) message._last = true;
  if (!(outcome & ASCII)) message[NEEDS_LATIN1] = true;
  if (result[2] !== '') message._contentLength = Number(result[2]);
  return (outcome & EXPECTS) !== 0;
}

/** The lines of trailers or of an interim response. `kind` names them in errors. */
function sectionOf(message, headers, kind) {
  const lines = linesOf(message, headers);
  let text = '';
  for (let i = 0; i < lines.length; i += 2) {
    validateHeaderName(lines[i], `${kind} name`);
    const value = lines[i + 1];
    if (!native.isText(value)) throw invalidChar(`${kind.toLowerCase()} content`, lines[i]);
    text += `${lines[i]}: ${value}\r\n`;
  }
  return text;
}

module.exports = { NEEDS_LATIN1, forEachField, sectionOf, storeHead };
