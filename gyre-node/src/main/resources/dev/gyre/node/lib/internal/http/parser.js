// Pulls the events of one connection from Java's parser, and makes messages of them.
'use strict';

const { Buffer } = require('buffer');
const { FIELDS, HEADER_LIMIT, completeMessage, resumeReading } = require('internal/http/incoming');
const settings = require('internal/http/settings');

const context = binding('context');
const native = binding('http');

// As in MessageReader.java.
const HEAD = 1;
const DATA = 1 << 1;
const END = 1 << 2;
const FAULT = 1 << 3;
const MORE = 1 << 4;
const KEEP_ALIVE = 1 << 5;
const UPGRADE = 1 << 6;
const HAS_HOST = 1 << 7;
const HAS_EXPECT = 1 << 8;

const DEFAULT_HEADER_LIMIT = 2000;
const VERSIONS = { 9: '0.9', 10: '1.0', 11: '1.1', 20: '2.0' };

/**
 * Its owner has `createMessage()`, `onHead(message, bits)`, `onMessageEnd(message)`,
 * `onFault(error)`, `onIdle(isPartial)` for when all input is used, `onInputEnd()`, and
 * `isBackedUp()`, which holds the next message back until `run` is called again.
 */
class Parser {
  /** The latest message. */
  incoming = null;

  #owner;
  #reader;
  #options;
  #frame;
  #isRunning = false;
  #isInMessage = false;
  #mayHaveEvent = false;
  #hasInputEnded = false;
  /** The end of a message, when it came in one event with the head or with data. */
  #owesEnd = false;
  #fault;
  #packet;

  constructor(owner, socket) {
    this.#owner = owner;
    this.socket = socket;
  }

  /** `options` has the limits: it is a server or a request. Events run in the given context. */
  start(options, frame, makeReader, skipsBodies) {
    const maxHeadSize = Math.min(options.maxHeaderSize || settings.maxHeaderSize, 2 ** 30);
    const isLenient = options.insecureHTTPParser ?? settings.isLenient();
    this.#reader = makeReader(maxHeadSize, isLenient, skipsBodies);
    this.#options = options;
    this.#frame = frame;
    this.#isInMessage = this.#mayHaveEvent = this.#hasInputEnded = this.#owesEnd = false;
    this.#fault = undefined;
  }

  /** No event follows. */
  stop() {
    this.#reader = this.#options = this.#frame = undefined;
    this.incoming = null;
  }

  /** Stops, and returns the bytes after the head, for the protocol that takes over. */
  handOver() {
    const rest = Buffer.from(native.takeInput(this.#reader));
    completeMessage(this.incoming);
    this.stop();
    return rest;
  }

  execute(input) {
    if (this.#reader === undefined) return;
    const chunk = typeof input === 'string' ? Buffer.from(input) : input;
    this.#packet = chunk;
    if (this.#fault !== undefined) return this.#refuse(this.#fault);
    this.#mayHaveEvent = true;
    if (this.#isRunning) native.feed(this.#reader, chunk);
    else this.run(chunk);
  }

  finish() {
    if (this.#reader === undefined) return;
    if (this.#fault !== undefined) return this.#owner.onInputEnd();
    native.endInput(this.#reader);
    this.#hasInputEnded = true;
    this.run();
  }

  /** Reports every event there is. If a listener throws, the rest come after the next tick. */
  run(chunk) {
    if (this.#isRunning) return;
    this.#isRunning = true;
    let isInterrupted = true;
    try {
      while (this.#reader !== undefined && this.#fault === undefined && this.#step(chunk)) {
        chunk = undefined;
      }
      this.#packet = undefined;
      isInterrupted = false;
    } finally {
      this.#isRunning = false;
      if (isInterrupted) process.nextTick(() => this.run());
    }
  }

  /** Returns whether there may be more to do. */
  #step(chunk) {
    if (!this.#owesEnd && !this.#mayHaveEvent && !this.#hasInputEnded) return false;
    // A reader that resumes the socket, or a response that ends, would lend its own context.
    if (context.current() === this.#frame) return this.#advance(chunk);
    const outer = context.swap(this.#frame);
    try {
      return this.#advance(chunk);
    } finally {
      context.swap(outer);
    }
  }

  #advance(chunk) {
    const isHeld = this.#mayHaveEvent && !this.#isInMessage && this.#owner.isBackedUp();
    if (isHeld || this.#owesEnd) {
      if (chunk !== undefined) native.feed(this.#reader, chunk);
      if (this.#owesEnd) this.#endMessage();
      return !isHeld;
    }
    const event = native.next(this.#reader, chunk);
    const bits = event[0];
    this.#mayHaveEvent = (bits & MORE) !== 0;
    this.#owesEnd = (bits & END) !== 0;
    if (bits & HEAD) this.#beginMessage(event);
    else if (bits & DATA) this.#addData(event[1]);
    else if (bits & END) this.incoming.rawTrailers = event[1];
    else if (bits & FAULT) this.#refuse((this.#fault = event));
    else this.#runOut((bits & MORE) !== 0);
    if (this.#owesEnd && this.#reader !== undefined) this.#endMessage();
    return true;
  }

  #beginMessage(event) {
    const message = this.#owner.createMessage();
    const { joinDuplicateHeaders, maxHeadersCount } = this.#options;
    const version = event[1];
    message.httpVersionMajor = (version / 10) | 0;
    message.httpVersionMinor = version % 10;
    message.httpVersion = VERSIONS[version];
    if (typeof event[2] === 'string') {
      message.method = event[2];
      message.url = event[3];
    } else {
      message.statusCode = event[2];
      message.statusMessage = event[3];
    }
    message.upgrade = (event[0] & UPGRADE) !== 0;
    message.joinDuplicateHeaders = joinDuplicateHeaders;
    message[FIELDS] = event[4];
    message[HEADER_LIMIT] = maxHeadersCount ?? DEFAULT_HEADER_LIMIT;
    this.incoming = message;
    this.#isInMessage = true;
    // A body in an unknown coding is a fault before any byte of it has come.
    this.#mayHaveEvent ||= !this.#owesEnd;
    this.#owner.onHead(message, event[0]);
  }

  #addData(bytes) {
    const message = this.incoming;
    if (!message._dumped && !message.push(Buffer.from(bytes))) this.socket.pause();
    // The last chunk's line may have come with the data.
    this.#mayHaveEvent ||= !this.#owesEnd;
  }

  #endMessage() {
    const message = this.incoming;
    this.#owesEnd = this.#isInMessage = false;
    completeMessage(message);
    resumeReading(this.socket);
    this.#owner.onMessageEnd(message);
    if (!this.#mayHaveEvent && this.#reader !== undefined) this.#owner.onIdle(this.#isInMessage);
  }

  #runOut(hasPartialInput) {
    const hasEnded = this.#hasInputEnded;
    this.#mayHaveEvent = this.#hasInputEnded = false;
    if (hasEnded) this.#owner.onInputEnd();
    else this.#owner.onIdle(hasPartialInput || this.#isInMessage);
  }

  #refuse([, code, reason, refusedBytes]) {
    const rawPacket = this.#packet ?? Buffer.alloc(0);
    const bytesParsed = Math.max(0, rawPacket.length - refusedBytes);
    const isAtEnd = code === 'HPE_INVALID_EOF_STATE';
    const error = new Error(isAtEnd ? 'Parse Error' : `Parse Error: ${reason}`);
    this.#owner.onFault(Object.assign(error, { bytesParsed, code, reason, rawPacket }));
  }
}

module.exports = { END, HAS_EXPECT, HAS_HOST, KEEP_ALIVE, Parser };
