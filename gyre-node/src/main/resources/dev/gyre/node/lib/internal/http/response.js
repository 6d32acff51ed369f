// http.ServerResponse.
'use strict';

const { codedError } = require('internal/errors');
const channels = require('internal/http/channels');
const { headersSent, invalidChar } = require('internal/http/errors');
const { forEachField, sectionOf } = require('internal/http/head');
const { HEADERS } = require('internal/http/headers');
const { OutgoingMessage, close } = require('internal/http/outgoing');
const { validateObject } = require('internal/validate');

const native = binding('http');

// Node keeps the older phrases for 413 and 422, and has two that were never registered.
const STATUS_CODES = {
  ...native.phrases,
  413: 'Payload Too Large',
  418: "I'm a Teapot",
  422: 'Unprocessable Entity',
  509: 'Bandwidth Limit Exceeded',
};

function ServerResponse(request, options) {
  OutgoingMessage.call(this, options);
  this.req = request;
  this.sendDate = true;
  if (request.method === 'HEAD') this._hasBody = false;
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers?.te);
    this.shouldKeepAlive = false;
  }
  if (channels.serverResponseCreated.hasSubscribers) {
    channels.serverResponseCreated.publish({ request, response: this });
  }
}
Object.setPrototypeOf(ServerResponse.prototype, OutgoingMessage.prototype);
Object.setPrototypeOf(ServerResponse, OutgoingMessage);

function invalidStatus(status) {
  const shown = typeof status === 'object' ? require('util').inspect(status) : String(status);
  return codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${shown}`);
}

// Responses in a row mostly share their first line.
let lastLine = { status: 0, phrase: '', text: '' };

function statusLine(status, phrase) {
  if (lastLine.status !== status || lastLine.phrase !== phrase) {
    const checked = `${phrase}`;
    if (!native.isText(checked)) throw invalidChar('statusMessage');
    lastLine = { status, phrase: checked, text: `HTTP/1.1 ${status} ${checked}\r\n` };
  }
  return lastLine.text;
}

/** The given fields replace those of their names, and a list may repeat a name. */
function mergeHeaders(response, headers) {
  if (!Array.isArray(headers)) {
    return forEachField(headers, (name, value) => name && response.setHeader(name, value));
  }
  forEachField(headers, (name) => name && response.removeHeader(name));
  forEachField(headers, (name, value) => name && response.appendHeader(name, value));
}

function closeAssigned() {
  if (this._httpMessage) close(this._httpMessage);
}

function writeInterim(response, status, headers, callback) {
  if (response._headerSent) throw headersSent('write');
  const line = statusLine(status, STATUS_CODES[status] ?? 'unknown');
  const head = `${line}${sectionOf(response, headers, 'Header')}\r\n`;
  return response._writeRaw(head, 'latin1', callback);
}

Object.assign(ServerResponse.prototype, {
  statusCode: 200,
  statusMessage: undefined,
  _expect_continue: false,
  _sent100: false,

  writeHead(statusCode, phrase, headers) {
    if (this._header) throw headersSent('write');
    const status = statusCode | 0;
    if (status < 100 || status > 999) throw invalidStatus(statusCode);
    if (typeof phrase === 'string') {
      this.statusMessage = phrase;
    } else {
      this.statusMessage ||= STATUS_CODES[status] ?? 'unknown';
      headers ??= phrase;
    }
    this.statusCode = status;
    if (this[HEADERS] && headers) mergeHeaders(this, headers);
    const line = statusLine(status, this.statusMessage);
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may or may not send the body that it asked about.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(line, this[HEADERS] ?? headers);
    return this;
  },

  writeContinue(callback) {
    this._writeRaw('HTTP/1.1 100 Continue\r\n\r\n', 'latin1', callback);
    this._sent100 = true;
  },

  writeProcessing(callback) {
    writeInterim(this, 102, undefined, callback);
  },

  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const Link = require('internal/http/hints').linksOf(link);
    if (Link !== '') writeInterim(this, 103, { Link, ...others }, callback);
  },

  assignSocket(socket) {
    if (socket._httpMessage) {
      throw codedError(
        Error,
        'ERR_HTTP_SOCKET_ASSIGNED',
        'ServerResponse has an already assigned socket',
      );
    }
    socket.on('close', closeAssigned);
    giveSocket(this, socket);
  },

  detachSocket(socket) {
    socket.removeListener('close', closeAssigned);
    takeSocket(this, socket);
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },
});
ServerResponse.prototype.writeHeader = ServerResponse.prototype.writeHead;

/** As `assignSocket`, for a caller that tells the response itself when the socket closes. */
function giveSocket(response, socket) {
  socket._httpMessage = response;
  response.socket = socket;
  response.emit('socket', socket);
  response._flush();
}

function takeSocket(response, socket) {
  socket._httpMessage = null;
  response.socket = null;
}

module.exports = { STATUS_CODES, ServerResponse, giveSocket, takeSocket };
