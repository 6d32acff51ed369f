'use strict';

const { invalidArgType } = require('internal/errors');
const { LineReader, promiseAnswer } = require('internal/readline/interface');
const { sequences } = require('internal/tty/cursor');
const { validateBoolean, validateInteger } = require('internal/validate');

class Interface extends LineReader {
  question(query, options) {
    return promiseAnswer(this, query, options);
  }
}

/** Gathers movements of the cursor, to send them together. */
class Readline {
  #stream;
  #autoCommit;
  #pending = '';

  constructor(stream, options) {
    if (typeof stream?.write !== 'function')
      throw invalidArgType('stream', 'an instance of Writable', stream);
    this.#stream = stream;
    this.#autoCommit = options?.autoCommit ?? false;
    validateBoolean(this.#autoCommit, 'options.autoCommit');
  }

  cursorTo(x, y) {
    validateInteger(x, 'x');
    validateInteger(y ?? 0, 'y');
    return this.#add(sequences.cursorTo(x, y));
  }

  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(sequences.moveCursor(dx, dy));
  }

  clearLine(dir) {
    validateInteger(dir, 'dir', -1, 1);
    return this.#add(sequences.clearLine(dir));
  }

  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }

  commit() {
    const text = this.#pending;
    this.rollback();
    return new Promise((resolve) => this.#stream.write(text, resolve));
  }

  rollback() {
    this.#pending = '';
    return this;
  }

  #add(text) {
    if (this.#autoCommit) process.nextTick(() => this.#stream.write(text));
    else this.#pending += text;
    return this;
  }
}

module.exports = { Interface, Readline, createInterface: (...args) => new Interface(...args) };
