// Carries bytes between a socket and the framing in Java, and hands out the events that follow.
'use strict';

const { Buffer } = require('buffer');
const { setImmediate } = require('timers');
const { nextTick, queueMicrotask } = require('internal/microtasks');

const native = binding('http2');

const Bytes = Buffer[Symbol.species];

/** With this many bytes of answers unsent, the peer is not reading, so its requests must wait. */
const MOST_BACKLOG = 1024 * 1024;

class Wire {
  bytesRead = 0;
  bytesWritten = 0;
  #events = [];
  #next = 0;
  #isDispatching = false;
  #isFlushDue = false;
  #isWriting = false;
  #hasMore = false;
  #isHeld = false;
  #isOver = false;

  /** The owner has the methods `beforeFlush`, `touch` and `hear`. */
  constructor(socket, endpoint, owner) {
    this.socket = socket;
    this.endpoint = endpoint;
    this.owner = owner;
    socket.on('data', (chunk) => this.#receive(chunk));
    socket.resume();
    this.flushSoon();
  }

  /** Calls the binding with this endpoint, and sends what comes of it. */
  call(name, ...args) {
    native[name](this.endpoint, ...args);
    this.flushSoon();
  }

  /** Runs `action` after the events that have arrived so far. */
  inTurn(action) {
    this.#add([action]);
  }

  flushSoon() {
    if (this.#isFlushDue || this.#isOver) return;
    this.#isFlushDue = true;
    setImmediate(() => {
      this.#isFlushDue = false;
      this.#flush();
    });
  }

  /** Writes the last frames, and from then on reads only to learn of the peer's end. */
  finish() {
    this.#isOver = true;
    const [bytes] = native.flush(this.endpoint);
    if (bytes.byteLength > 0 && this.socket.writable) this.socket.write(new Bytes(bytes));
    this.socket.resume();
  }

  #receive(chunk) {
    if (this.#isOver) return;
    this.bytesRead += chunk.length;
    this.owner.touch();
    const events = native.receive(this.endpoint, chunk);
    if (this.#isWriting && native.backlog(this.endpoint) > MOST_BACKLOG) {
      this.#isHeld = true;
      this.socket.pause();
    }
    this.flushSoon();
    this.#add(events);
  }

  #flush() {
    if (this.#isOver || !this.socket.writable) return;
    this.#hasMore = true;
    if (this.#isWriting) return;
    this.owner.beforeFlush();
    const [bytes, events, hasMore] = native.flush(this.endpoint);
    this.#hasMore = hasMore;
    if (bytes.byteLength === 0) return this.#add(events);
    this.#isWriting = true;
    this.bytesWritten += bytes.byteLength;
    this.socket.write(new Bytes(bytes), () => {
      this.#isWriting = false;
      this.owner.touch();
      if (this.#isHeld) this.socket.resume();
      this.#isHeld = false;
      if (this.#hasMore) this.flushSoon();
      this.#add(events);
    });
  }

  #add(events) {
    for (const event of events) this.#events.push(event);
    if (!this.#isDispatching) this.#dispatch();
  }

  /** Ticks and promise jobs run between events, so a program that awaits one hears the next. */
  #dispatch() {
    const event = this.#events[this.#next++];
    this.#isDispatching = true;
    try {
      if (typeof event === 'function') event();
      else if (event !== undefined && !this.#isOver) this.owner.hear(...event);
    } finally {
      if (this.#next < this.#events.length) {
        queueMicrotask(() => nextTick(() => this.#dispatch()));
      } else {
        [this.#events, this.#next, this.#isDispatching] = [[], 0, false];
      }
    }
  }
}

module.exports = { Wire };
