// Transfers a web stream. The original stays where it is, locked, and its successor calls it over
// a channel, one chunk at a time. Chunks are cloned as they cross.
'use strict';

const { cannotClone } = require('internal/structured-clone');
const { Endpoint, mailboxPair } = require('internal/worker/endpoint');
const { ReadableStream, TransformStream, WritableStream } = require('stream/web');

const { threadId } = binding('process');

/** Answers calls to `methods`, and returns the link by which to make them. */
function serve(methods, onAbandoned) {
  const [near, mailbox] = mailboxPair();
  async function message([id, name, argument]) {
    if (name === 'stayed') return void endpoint.setRef(false);
    try {
      endpoint.post([id, 'resolve', await methods[name](argument)]);
    } catch (reason) {
      try {
        endpoint.post([id, 'reject', reason]);
      } catch (uncloneable) {
        endpoint.post([id, 'reject', uncloneable]);
      }
    }
  }
  const close = () => onAbandoned().catch(() => {});
  // A worker must not end while another thread may still use its stream.
  const endpoint = new Endpoint(near, { message, close }).setStarted(true).setRef(threadId !== 0);
  return { mailbox, threadId };
}

/** Calls what `serve` offers. A call that waits keeps the thread alive, if another answers it. */
class Caller {
  #endpoint;
  #isRemote;
  #waiting = new Map();
  #calls = 0;

  constructor(link) {
    this.#isRemote = link.threadId !== threadId;
    this.#endpoint = new Endpoint(link.mailbox, {
      message: ([id, how, outcome]) => this.#settle(id, how, outcome),
      close: () => this.#waiting.forEach((_, id) => this.#settle(id, 'reject', Caller.#gone())),
    }).setStarted(true);
    if (!this.#isRemote) this.#endpoint.post([0, 'stayed']);
  }

  /** A failure, or else `isLast`, ends the link. */
  async call(name, argument, isLast = false) {
    try {
      if (this.#endpoint.isClosed) throw Caller.#gone();
      const answer = Promise.withResolvers();
      this.#endpoint.post([++this.#calls, name, argument]);
      this.#waiting.set(this.#calls, answer);
      this.#endpoint.setRef(this.#isRemote);
      const outcome = await answer.promise;
      if (isLast || outcome?.done) this.#endpoint.close();
      return outcome;
    } catch (reason) {
      this.#endpoint.close();
      throw reason;
    }
  }

  #settle(id, how, outcome) {
    this.#waiting.get(id)[how](outcome);
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) this.#endpoint.setRef(false);
  }

  static #gone() {
    return new Error('The thread that the stream came from has ended');
  }
}

function serveReadable(stream) {
  const reader = stream.getReader();
  async function read() {
    const result = await reader.read();
    if (result.done) reader.releaseLock();
    return result;
  }
  const cancel = (reason) => reader.cancel(reason);
  return serve({ read, cancel }, cancel);
}

function serveWritable(stream) {
  const writer = stream.getWriter();
  const abort = (reason) => writer.abort(reason);
  return serve(
    { write: (chunk) => writer.write(chunk), close: () => writer.close(), abort },
    abort,
  );
}

/** As the TRANSFER method of internal/structured-clone. */
exports.prepare = function prepare(kind, stream) {
  const sides = kind === 'TransformStream' ? [stream.readable, stream.writable] : [stream];
  if (sides.some((side) => side.locked)) throw cannotClone('Cannot transfer a locked stream');
  const link = (side) => (side instanceof ReadableStream ? serveReadable : serveWritable)(side);
  return () => [kind, ...sides.map(link)];
};

exports.readableOn = function readableOn(link) {
  const origin = new Caller(link);
  async function pull(controller) {
    const { value, done } = await origin.call('read');
    if (done) controller.close();
    else controller.enqueue(value);
  }
  const cancel = (reason) => origin.call('cancel', reason, true);
  return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
};

exports.writableOn = function writableOn(link) {
  const origin = new Caller(link);
  return new WritableStream({
    write: (chunk) => origin.call('write', chunk),
    close: () => origin.call('close', undefined, true),
    abort: (reason) => origin.call('abort', reason, true),
  });
};

exports.transformOn = (readable, writable) =>
  Object.defineProperties(new TransformStream(), {
    readable: { value: exports.readableOn(readable) },
    writable: { value: exports.writableOn(writable) },
  });
