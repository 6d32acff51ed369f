// The web's WebSocket client.
'use strict';

const blobs = require('internal/blob');
const { Buffer } = require('buffer');
const { isMemory } = require('internal/buffer/checks');
const DOMException = require('internal/dom-exception');
const { unsupported } = require('internal/errors');
const { MessageEvent } = require('internal/events/message-event');
const { EventTarget, defineHandler, fire } = require('internal/events/target');
const { URL } = require('internal/url/url');
const { defineInterface, requireArguments, usvString } = require('internal/webidl');
const { ABNORMAL, Connection } = require('internal/websocket/connection');
const { CloseEvent, ErrorEvent } = require('internal/websocket/events');
const { shakeHands } = require('internal/websocket/handshake');

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const { CONNECTING, OPEN, CLOSING, CLOSED } = STATES;
const SCHEMES = { 'http:': 'ws:', 'https:': 'wss:', 'ws:': 'ws:', 'wss:': 'wss:' };
const MAX_REASON_BYTES = 123;

const syntaxError = (message) => new DOMException(message, 'SyntaxError');

function urlOf(given) {
  const url = URL.parse(given);
  if (url === null) throw syntaxError(`Invalid URL: ${given}`);
  if (!(url.protocol in SCHEMES)) throw syntaxError(`Expected ws: or wss:, not ${url.protocol}`);
  if (url.href.includes('#')) throw syntaxError('The URL of a WebSocket cannot have a fragment');
  url.protocol = SCHEMES[url.protocol];
  return url;
}

const isSequence = (value) => typeof value === 'object' && Boolean(value?.[Symbol.iterator]);

/** Beside the standard's subprotocols, Node takes an object that may also have headers. */
function optionsOf(given) {
  const isObject = typeof given === 'object' && !isSequence(given);
  const { protocols = [], headers, dispatcher } = isObject ? (given ?? {}) : { protocols: given };
  if (dispatcher) throw unsupported("a WebSocket's dispatcher");
  const names = Array.from(isSequence(protocols) ? protocols : [protocols], (name) => `${name}`);
  const isRepeated = new Set(names.map((name) => name.toLowerCase())).size < names.length;
  if (isRepeated || !names.every((name) => binding('http').isToken(name))) {
    throw syntaxError('Invalid Sec-WebSocket-Protocol value');
  }
  const fields = headers && new (require('internal/fetch/headers').Headers)(headers);
  return { protocols: names, headers: Object.fromEntries(fields || []) };
}

/** Undefined for what is sent as text. */
function bytesOf(data) {
  if (isMemory(data) || ArrayBuffer.isView(data)) return data;
  return Object(data) === data && blobs.isOwnBlob(data) ? blobs.readSync(data) : undefined;
}

class WebSocket extends EventTarget {
  #url;
  #state = CONNECTING;
  #protocol = '';
  #binaryType = 'blob';
  #bufferedAmount = 0;
  #giveUp;
  #connection;

  constructor(url, protocols = []) {
    requireArguments(arguments, 'url');
    super();
    this.#url = urlOf(usvString(url));
    const options = optionsOf(protocols);
    this.#giveUp = shakeHands(this.#url, options.protocols, options.headers, (error, ...opened) =>
      error ? this.#closed({ code: ABNORMAL }, error) : this.#opened(...opened),
    );
  }

  close(code = undefined, reason = undefined) {
    const status = code === undefined ? undefined : Math.round(code);
    if (status !== undefined && status !== 1000 && !(status >= 3000 && status <= 4999)) {
      throw new DOMException('A close code is 1000, or from 3000 to 4999', 'InvalidAccessError');
    }
    const words = reason === undefined ? '' : usvString(reason);
    if (Buffer.byteLength(words) > MAX_REASON_BYTES) {
      throw syntaxError(`A close reason has at most ${MAX_REASON_BYTES} bytes`);
    }
    if (this.#state === OPEN) {
      this.#connection.close(status ?? (words === '' ? undefined : 1000), words);
    } else if (this.#state === CONNECTING) {
      this.#state = CLOSING;
      this.#giveUp(new Error('The connection was closed before it was established'));
    }
  }

  send(data) {
    requireArguments(arguments, 'data');
    if (this.#state === CONNECTING) {
      throw new DOMException('Sent before connected.', 'InvalidStateError');
    }
    if (this.#state !== OPEN) return;
    const binary = bytesOf(data);
    const bytes = binary ?? Buffer.from(`${data}`);
    const size = bytes.byteLength;
    this.#bufferedAmount += size;
    this.#connection.send(bytes, binary === undefined, () => (this.#bufferedAmount -= size));
  }

  get readyState() {
    return this.#state;
  }

  get bufferedAmount() {
    return this.#bufferedAmount;
  }

  get url() {
    return this.#url.href;
  }

  /** None is offered. */
  get extensions() {
    return '';
  }

  get protocol() {
    return this.#protocol;
  }

  get binaryType() {
    return this.#binaryType;
  }

  set binaryType(type) {
    this.#binaryType = type === 'arraybuffer' ? type : 'blob';
  }

  #opened(socket, protocol) {
    this.#state = OPEN;
    this.#protocol = protocol;
    this.#connection = new Connection(socket, {
      onMessage: (content) => this.#received(content),
      onClosing: () => (this.#state = CLOSING),
      onClosed: (status, error) => this.#closed(status, error),
    });
    fire(this, 'open');
  }

  #received(content) {
    if (this.#state !== OPEN) return;
    const wantsBlob = typeof content !== 'string' && this.#binaryType === 'blob';
    const data = wantsBlob ? new blobs.Blob([content]) : content;
    this.dispatchEvent(new MessageEvent('message', { data, origin: this.#url.origin }));
  }

  #closed(status, cause) {
    this.#state = CLOSED;
    if (cause) {
      const error = new TypeError(cause.message || cause.code, { cause });
      this.dispatchEvent(new ErrorEvent('error', { error }));
    }
    this.dispatchEvent(new CloseEvent('close', status));
  }
}

for (const type of ['open', 'error', 'close', 'message']) defineHandler(WebSocket, type);
defineInterface(WebSocket);
for (const owner of [WebSocket, WebSocket.prototype]) {
  for (const [name, value] of Object.entries(STATES)) {
    Object.defineProperty(owner, name, { value, enumerable: true });
  }
}

module.exports = { WebSocket };
