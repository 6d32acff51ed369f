// The life of a stream: its data, its end and its reset. Http2Stream is its public face.
'use strict';

const { Buffer } = require('buffer');
const { channel } = require('internal/diagnostics/channel');
const { CODES, http2Error, streamError } = require('internal/http2/errors');
const { flagsOf, received } = require('internal/http2/headers');
const { IdleTimer } = require('internal/http2/idle');
const spans = require('internal/performance/spans');

const context = binding('context');

const Bytes = Buffer[Symbol.species];
const HEADERS_FRAME = 1;
const NO_FIELDS = { pairs: [], sensitive: [], size: 0 };

function channelsOf(side) {
  const names = ['created', 'start', 'error', 'finish', 'close', 'bodyChunkSent', 'bodySent'];
  return Object.fromEntries(names.map((name) => [name, channel(`http2.${side}.stream.${name}`)]));
}
const [OF_CLIENTS, OF_SERVERS] = ['client', 'server'].map(channelsOf);

class Flow {
  id;
  /** Whether frames can be sent: a client's stream may have to wait for its turn. */
  isOpen = false;
  isClosed = false;
  isAborted = false;
  rstCode = CODES.NO_ERROR;
  hasSentHead = false;
  hasEnded = false;
  hasPeerEnded = false;
  endAfterHeaders = false;
  /** Set if the program sends the trailers itself: 'wanted', then 'asked', then 'sent'. */
  trailers;
  /** Gives the block that ends the stream, if the program does not. */
  lastBlock = () => NO_FIELDS;
  bytesRead = 0;
  bytesWritten = 0;
  #frame = context.current();
  #write;
  #whenOpen;
  #isStarved = false;
  #isReleased = false;

  constructor(stream, link) {
    this.stream = stream;
    this.link = link;
    this.idle = new IdleTimer(stream);
    this.channels = link.isServer ? OF_SERVERS : OF_CLIENTS;
    this.endSpan = spans.begin?.('http2', 'Http2Stream');
    link.streamCount++;
  }

  publish(name, message) {
    const { [name]: target } = this.channels;
    if (target.hasSubscribers) target.publish({ stream: this.stream, ...message });
  }

  number(id) {
    this.id = id;
    this.link.unnumbered.delete(this);
    this.link.flows.set(id, this);
  }

  open() {
    this.isOpen = true;
    this.#whenOpen?.();
    this.#whenOpen = undefined;
  }

  call(name, ...args) {
    this.idle.touch();
    if (!this.link.isDestroyed) this.link.wire.call(name, this.id, ...args);
  }

  /** Sends a block of headers, and returns whether it was small enough for that. */
  sendBlock(name, { pairs, sensitive, size }, last) {
    const { link, stream } = this;
    if (size <= link.options.maxSendHeaderBlockLength) {
      this.call(name, pairs, sensitive, last);
      return true;
    }
    const code = CODES.FRAME_SIZE_ERROR;
    process.nextTick(() => {
      stream.emit('frameError', HEADERS_FRAME, code, this.id);
      stream.close(code);
      link.session.close();
    });
    return false;
  }

  write(bytes, done) {
    if (this.#isReleased || this.hasEnded || bytes.length === 0) return process.nextTick(done);
    if (!this.isOpen) {
      this.#whenOpen = () => this.write(bytes, done);
      return;
    }
    this.#write = { size: bytes.length, pending: this.stream._writableState.writelen, done };
    this.bytesWritten += bytes.length;
    this.link.queuedBytes += bytes.length;
    this.link.writers.add(this);
    this.call('write', bytes);
  }

  /** Lets the last data carry the end, which saves a frame and a write. */
  endWithLastWrite() {
    const { writableEnded, writableLength } = this.stream;
    if (writableEnded && writableLength === this.#write?.pending && !this.trailers) this.#end();
  }

  final(done) {
    if (!this.isOpen && !this.#isReleased) {
      this.#whenOpen = () => this.final(done);
      return;
    }
    if (this.trailers === 'wanted' && !this.hasEnded && !this.#isReleased) this.#askForTrailers();
    else if (this.hasSentHead) this.#end();
    if (!this.link.isServer) this.publish('bodySent');
    done();
  }

  #askForTrailers() {
    this.trailers = 'asked';
    process.nextTick(() => {
      if (!this.isClosed && !this.stream.emit('wantTrailers')) this.stream.sendTrailers({});
    });
  }

  #end() {
    if (this.hasEnded || this.isAborted) return;
    this.hasEnded = true;
    this.sendBlock('end', this.lastBlock());
  }

  wantMore() {
    if (!this.#isStarved || this.#isReleased) return;
    this.#isStarved = false;
    this.call('grant', this.link.streamWindow);
  }

  /** Events come in the asynchronous context in which the stream was made. */
  hear(kind, ...args) {
    const outer = context.swap(this.#frame);
    try {
      this.idle.touch();
      if (kind === 'data') this.#data(...args);
      else if (kind === 'drained') this.#written();
      else if (kind === 'closed') this.#closed(...args);
      else this.#headers(kind, ...args);
    } finally {
      context.swap(outer);
    }
  }

  #headers(kind, pairs, sensitive, isLast) {
    const { stream } = this;
    const [headers, flags] = [received(pairs, sensitive), flagsOf(isLast)];
    if (kind === 'trailers') stream.emit('trailers', headers, flags, pairs);
    else stream[Flow.HEAD](kind, headers, flags, pairs);
    if (isLast) this.peerEnded();
  }

  #data(bytes, isLast) {
    this.bytesRead += bytes.byteLength;
    if (bytes.byteLength > 0 && !this.stream.destroyed) {
      // Set first: a reader can ask for more from inside the push.
      this.#isStarved = true;
      if (this.stream.push(new Bytes(bytes)) && !isLast) this.wantMore();
    }
    if (isLast) this.peerEnded();
  }

  peerEnded() {
    if (this.hasPeerEnded) return;
    this.hasPeerEnded = true;
    this.stream.push(null);
  }

  #written() {
    const write = this.#write;
    if (write === undefined) return;
    this.#write = undefined;
    this.link.queuedBytes -= write.size;
    write.done();
  }

  /** The framing is done with the stream, so nothing waits for it any more. */
  #release() {
    if (this.#isReleased) return;
    this.#isReleased = true;
    this.link.released?.(this);
    process.nextTick(() => {
      this.#written();
      this.#whenOpen?.();
    });
  }

  #closed(code) {
    const { stream } = this;
    this.#release();
    if (!this.isClosed) this.#markClosed(code);
    if (code !== CODES.NO_ERROR) return stream.destroy();
    // What has arrived stays readable. The stream goes once that is read and all is written.
    const endIfDone = () => {
      if (!stream.readable && (stream.writableFinished || this.isAborted)) stream.destroy();
    };
    stream.on('end', endIfDone).on('finish', endIfDone);
    endIfDone();
    this.peerEnded();
    if (this.link.isServer && this.isUnread) stream.resume();
    else stream.read(0);
  }

  get isUnread() {
    return this.stream.readableFlowing === null && !this.stream.readableDidRead;
  }

  #markClosed(code) {
    const { stream } = this;
    this.isClosed = true;
    this.rstCode = code;
    this.idle.stop();
    stream.removeAllListeners('timeout');
    if (!stream.writableEnded) {
      this.isAborted = true;
      stream.emit('aborted');
      // Not through `end`, which refuses a destroyed stream: a later write is one after the end.
      if (stream.destroyed) stream._writableState.ending = true;
      else stream.end();
    }
    this.publish('close');
  }

  /** Without an error, a stream that has been ended first sends all that was written. */
  close(code) {
    const { stream } = this;
    const waits = code === CODES.NO_ERROR && stream.writableEnded && !stream.writableFinished;
    this.#markClosed(code);
    if (waits) stream.once('finish', () => this.#reset(code));
    else this.#reset(code);
  }

  #reset(code) {
    if (this.#isReleased) return;
    if (this.isOpen) return this.call('reset', code);
    this.#release();
    process.nextTick(() => this.#closed(code));
  }

  /** Returns the error that the stream emits. */
  destroy(error) {
    const { link, id, bytesRead, bytesWritten } = this;
    const failure = error?.name === 'AbortError' ? CODES.CANCEL : CODES.INTERNAL_ERROR;
    if (!this.isClosed) this.#markClosed(error ? link.endCode || failure : CODES.NO_ERROR);
    const code = this.rstCode;
    if (this.isOpen) this.#reset(code);
    this.#release();
    this.peerEnded();
    link.forget(this);
    this.endSpan?.({ id, bytesRead, bytesWritten });
    const result =
      error ?? ([CODES.NO_ERROR, CODES.CANCEL].includes(code) ? null : streamError(code));
    if (result) this.publish('error', { error: result });
    return result;
  }

  requireLive() {
    if (this.isClosed || this.stream.destroyed) throw http2Error('INVALID_STREAM');
  }

  /** The method of a client's stream that takes a head. */
  static HEAD = Symbol('head');
}

module.exports = { Flow };
