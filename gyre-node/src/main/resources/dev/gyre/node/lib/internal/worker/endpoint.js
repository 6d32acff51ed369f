// One end of a channel, without the web's events: what ports, workers and streams are built on.
'use strict';

const { packer, unpack } = require('internal/structured-clone');

const native = binding('ports');

const NOTHING = Object.freeze([]);

class Endpoint {
  #port;
  #listener;

  /**
   * It starts stopped and unreferenced. `listener` may have `message(value, transferred)`,
   * `close()`, and `error(error)` for a message that cannot be unpacked.
   */
  constructor(mailbox, listener) {
    this.#listener = listener;
    this.#port = native.open(
      mailbox,
      (parcel) => this.#deliver(parcel),
      () => listener.close?.(),
    );
  }

  get isClosed() {
    return native.isClosed(this.#port);
  }

  get hasRef() {
    return native.hasRef(this.#port);
  }

  post(value, transfers = NOTHING) {
    native.post(this.#port, packer, value, transfers);
  }

  setStarted(isStarted) {
    native.setStarted(this.#port, isStarted);
    return this;
  }

  setRef(isReferenced) {
    native[isReferenced ? 'ref' : 'unref'](this.#port);
    return this;
  }

  /** The next `{ message }`, if one is waiting. */
  receive() {
    const parcel = native.take(this.#port);
    return parcel && { message: unpack(parcel)[0] };
  }

  /** Delivers all that is waiting, now. */
  drain() {
    for (let parcel; (parcel = native.take(this.#port));) this.#deliver(parcel);
  }

  close() {
    native.close(this.#port);
  }

  /** Closes this end, and returns its mailbox for another to open. */
  detach() {
    return native.detach(this.#port);
  }

  #deliver(parcel) {
    let contents;
    try {
      contents = unpack(parcel);
    } catch (error) {
      if (this.#listener.error === undefined) throw error;
      return this.#listener.error(error);
    }
    return this.#listener.message?.(contents.shift(), contents);
  }
}

module.exports = {
  Endpoint,
  /** Two mailboxes that send to each other. They can be part of a message. */
  mailboxPair: native.pair,
  /** A mailbox that sends to the others of its name, in any thread of the program. */
  namedMailbox: native.join,
  postToName: (name, value, transfers) => native.postTo(name, packer, value, transfers),
};
