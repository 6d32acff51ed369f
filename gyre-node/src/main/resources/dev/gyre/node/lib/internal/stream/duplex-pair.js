// Two streams, each of which reads what is written to the other.
'use strict';

const { Duplex } = require('stream');

class DuplexSide extends Duplex {
  #peer;

  /** Completes the peer's write, once this side wants more. */
  #acknowledge;

  static pair(options) {
    const sides = [new DuplexSide(options), new DuplexSide(options)];
    [sides[1].#peer, sides[0].#peer] = sides;
    return sides;
  }

  _read() {
    const acknowledge = this.#acknowledge;
    this.#acknowledge = undefined;
    acknowledge?.();
  }

  _write(chunk, encoding, callback) {
    // An empty chunk would never lead the peer to read.
    if (!this.writableObjectMode && chunk.length === 0) return process.nextTick(callback);
    this.#peer.#acknowledge = callback;
    return this.#peer.push(chunk, encoding);
  }

  _final(callback) {
    this.#peer.once('end', callback).push(null);
  }
}

module.exports = function duplexPair(options) {
  return DuplexSide.pair(options);
};
