// The body of a response as it arrives: decompressed, and read a little ahead of the program, so
// that a short body which nobody reads still frees its connection.
'use strict';

const READ_AHEAD = 64 * 1024;
const MOST_ENCODINGS = 5;

/** A stream that stops short is not an error here; the message's framing says if it is whole. */
function decoderFor(encoding, firstByte) {
  const zlib = require('zlib');
  const options = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
  if (encoding === 'br') {
    return zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH });
  }
  if (encoding !== 'deflate') return zlib.createGunzip(options);
  // Some servers leave out zlib's header, which starts with the method, 8.
  return (firstByte & 0x0f) === 8 ? zlib.createInflate(options) : zlib.createInflateRaw(options);
}

/** In the order in which to undo them. With one that is unknown, the body stays as it is. */
function encodingsOf(headers) {
  const listed = headers.get('content-encoding')?.toLowerCase().split(',') ?? [];
  if (listed.length > MOST_ENCODINGS) {
    throw new Error(`too many content-encodings in response: ${listed.length}`);
  }
  const encodings = listed.map((name) => name.trim()).reverse();
  return encodings.every((name) => /^(x-gzip|gzip|deflate|br)$/.test(name)) ? encodings : [];
}

/** An asynchronous iterator. */
class Download {
  #message;
  #signal;
  #streams = [];
  #queue = [];
  #queuedBytes = 0;
  #outcome;
  #wake;

  constructor(message, headers, signal) {
    this.#message = message;
    this.#signal = signal;
    this.#read(message, encodingsOf(headers));
  }

  async next() {
    while (this.#queue.length === 0 && this.#outcome === undefined) {
      const { promise, resolve } = Promise.withResolvers();
      this.#wake = resolve;
      await promise;
    }
    if (this.#signal?.aborted) throw this.#signal.reason;
    if (this.#queue.length > 0) {
      const value = this.#queue.shift();
      this.#queuedBytes -= value.length;
      if (this.#queue.length === 0) this.#streams.at(-1).resume();
      return { value, done: false };
    }
    if (this.#outcome.cause) throw new TypeError('terminated', this.#outcome);
    return { value: undefined, done: true };
  }

  return() {
    this.#queue = [];
    this.#stop();
  }

  #read(stream, [encoding, ...others]) {
    this.#streams.push(stream);
    stream.on('error', (cause) => this.#stop(cause));
    const ended = () => this.#settle({});
    stream.on('end', ended);
    if (encoding === undefined) return stream.on('data', (chunk) => this.#arrived(chunk));
    stream.once('data', (first) => {
      stream.off('end', ended);
      try {
        const decoder = decoderFor(encoding, first[0]);
        this.#read(decoder, others);
        decoder.write(first);
        stream.pipe(decoder);
      } catch (cause) {
        this.#stop(cause);
      }
    });
  }

  #arrived(chunk) {
    this.#queue.push(chunk);
    this.#queuedBytes += chunk.length;
    if (this.#queuedBytes > READ_AHEAD) this.#streams.at(-1).pause();
    this.#wake?.();
  }

  #stop(cause) {
    this.#settle({ cause });
    for (const stream of this.#streams) {
      if (stream !== this.#message || !stream.readableEnded) stream.destroy();
    }
  }

  #settle(outcome) {
    this.#outcome ??= outcome;
    this.#wake?.();
  }
}

module.exports = { Download };
