// A worker's standard streams, which lead to its parent. No stream is made until it is asked for.
'use strict';

const { Endpoint } = require('internal/worker/endpoint');

const stream = () => require('stream');
const bufferOf = (memory) => require('buffer').Buffer.from(memory);

/** The parent's end of a worker's stdout or stderr. */
class Output {
  #fd;
  #isCaptured;
  #endpoint;
  #readable;
  #hasEnded = false;

  /** Unless it `isCaptured`, it goes on to this thread's own `fd`. */
  constructor(mailbox, fd, isCaptured) {
    this.#fd = fd;
    this.#isCaptured = isCaptured;
    this.#endpoint = new Endpoint(mailbox, { message: (memory) => this.#take(memory) });
    this.#endpoint.setStarted(true);
  }

  get readable() {
    if (this.#readable === undefined) {
      this.#readable = new (stream().Readable)({ read: () => this.#endpoint.setStarted(true) });
      this.#readable.on('close', () => this.#endpoint.setStarted(true));
      if (!this.#isCaptured) this.#readable.resume();
      if (this.#hasEnded) this.#readable.push(null);
    }
    return this.#readable;
  }

  drain() {
    this.#endpoint.drain();
  }

  end() {
    this.#hasEnded = true;
    this.#readable?.push(null);
  }

  /** While the endpoint is stopped its mailbox fills, and then the worker waits. */
  #take(memory) {
    if (!this.#isCaptured) require('internal/stdio').print(this.#fd, bufferOf(memory));
    if ((!this.#isCaptured && this.#readable === undefined) || this.readable.destroyed) return;
    if (!this.readable.push(bufferOf(memory))) this.#endpoint.setStarted(false);
  }
}

/** The parent's end of a worker's stdin. A write is done when the worker asks for the next. */
function inputWriter(mailbox) {
  let onTaken;
  function taken() {
    const done = onTaken;
    onTaken = undefined;
    done?.();
  }
  const endpoint = new Endpoint(mailbox, { message: taken, close: taken }).setStarted(true);
  return new (stream().Writable)({
    write(chunk, encoding, done) {
      if (endpoint.isClosed) return done();
      const { buffer } = new Uint8Array(chunk);
      onTaken = done;
      return endpoint.post(buffer, [buffer]);
    },
    final(done) {
      endpoint.close();
      done();
    },
  });
}

/** The worker's end, which keeps it alive while it waits for input. */
function inputReader(mailbox) {
  const { Readable } = stream();
  if (mailbox === undefined) return Readable.from([], { objectMode: false });
  let owesAnswer = false;
  const readable = new Readable({
    read() {
      if (owesAnswer) endpoint.post();
      owesAnswer = false;
      endpoint.setStarted(true).setRef(true);
    },
    destroy(error, done) {
      endpoint.close();
      done(error);
    },
  });
  const endpoint = new Endpoint(mailbox, {
    message(memory) {
      owesAnswer = true;
      endpoint.setRef(false);
      readable.push(bufferOf(memory));
    },
    close: () => readable.push(null),
  });
  return readable;
}

module.exports = { Output, inputReader, inputWriter };
