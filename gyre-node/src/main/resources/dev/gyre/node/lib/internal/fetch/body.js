// The content of a Request or Response. It becomes a web stream only if the program asks for one.
'use strict';

const { Buffer } = require('buffer');
const { isMemory } = require('internal/buffer/checks');

const DISTURBED = Symbol.for('nodejs.stream.disturbed');

const tagOf = (value) => value[Symbol.toStringTag];

/** The stream stays locked, as the standard has it. */
function chunksOfStream(stream) {
  const reader = stream.getReader();
  return {
    async next() {
      const result = await reader.read();
      if (result.done || tagOf(Object(result.value)) === 'Uint8Array') return result;
      throw new TypeError('Received non-Uint8Array chunk');
    },
    return: (reason) => reader.cancel(reason).catch(() => {}),
  };
}

async function* chunksOfIterable(iterable) {
  for await (const chunk of iterable) yield Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk);
}

class Body {
  /** The whole content, if it is in memory and so can be sent again. */
  bytes;
  /** The same, if some of it is in a file. */
  blob;
  #chunks;
  #stream;
  #isTaken = false;

  /** From one of: bytes, an asynchronous iterator of them, a Blob or a web stream. */
  constructor({ bytes, blob, chunks, stream }) {
    this.bytes = bytes;
    this.blob = blob;
    this.#chunks = bytes === undefined ? chunks : [bytes].values();
    if (blob !== undefined) this.#chunks = require('internal/blob').chunksOf(blob);
    this.#stream = stream;
  }

  /** Undefined for a stream, which is also what cannot be sent again. */
  get length() {
    return this.bytes?.length ?? this.blob?.size;
  }

  get stream() {
    if (this.#stream !== undefined) return this.#stream;
    const { byteStream } = require('internal/web-streams/from-chunks');
    this.#stream = byteStream(this.#isTaken ? [].values() : this.#chunks);
    if (this.#isTaken) this.#stream.getReader().read();
    return this.#stream;
  }

  get isUsed() {
    return this.#isTaken || this.#stream?.[DISTURBED] === true;
  }

  get isUnusable() {
    return this.isUsed || this.#stream?.locked === true;
  }

  /** An iterator of the content, which only its caller may read. */
  take() {
    const isAgain = this.#isTaken && this.blob !== undefined;
    if (isAgain) return require('internal/blob').chunksOf(this.blob);
    this.#isTaken = true;
    return this.#stream === undefined ? this.#chunks : chunksOfStream(this.#stream);
  }

  /** A body with the same content, leaving this one used. */
  handOver() {
    return new Body({ bytes: this.bytes, blob: this.blob, chunks: this.take() });
  }

  clone() {
    if (this.length !== undefined) return new Body({ bytes: this.bytes, blob: this.blob });
    const [mine, theirs] = this.stream.tee();
    this.#stream = mine;
    return new Body({ stream: theirs });
  }

  /** In memory of its own. */
  async readAll() {
    const chunks = this.take();
    const pieces = [];
    for (let step = await chunks.next(); !step.done; step = await chunks.next()) {
      pieces.push(step.value);
    }
    return Buffer.concat(pieces);
  }
}

function fromStream(stream) {
  if (!stream.locked && !stream[DISTURBED]) return new Body({ stream });
  throw new TypeError('Response body object should not be disturbed or locked');
}

function fromBlob(blob) {
  const { bytesInMemory, isOwnBlob } = require('internal/blob');
  if (!isOwnBlob(blob)) return new Body({ chunks: chunksOfIterable(blob.stream()) });
  const bytes = bytesInMemory(blob);
  return new Body(bytes === undefined ? { blob } : { bytes });
}

const inMemory = (content) => new Body({ bytes: Buffer.from(content) });

/** The body for what a program passes, and the Content-Type that goes with it. */
function extract(given) {
  if (isMemory(given)) return [inMemory(new Uint8Array(given))];
  if (ArrayBuffer.isView(given)) {
    return [inMemory(new Uint8Array(given.buffer, given.byteOffset, given.byteLength))];
  }
  switch (tagOf(given)) {
    case 'ReadableStream':
      return [fromStream(given)];
    case 'Blob':
    case 'File':
      return [fromBlob(given), given.type];
    case 'URLSearchParams':
      return [inMemory(`${given}`), 'application/x-www-form-urlencoded;charset=UTF-8'];
    case 'FormData': {
      const { content, type } = require('internal/fetch/form-data').encode(given);
      return [fromBlob(content), type];
    }
  }
  if (typeof given[Symbol.asyncIterator] !== 'function') {
    return [inMemory(`${given}`), 'text/plain;charset=UTF-8'];
  }
  return [new Body({ chunks: chunksOfIterable(given) })];
}

/** Also gives `headers` a Content-Type, if they have none. */
function bodyFor(given, headers) {
  const [body, type] = extract(given);
  if (type && !headers.has('content-type')) headers.append('content-type', type);
  return body;
}

module.exports = { Body, bodyFor };
