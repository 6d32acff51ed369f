// Web IDL's conversions and iteration, with the messages of Node's fetch.
'use strict';

const { defineInterface } = require('internal/webidl');

exports.needs = function needs(given, count, method) {
  if (given.length >= count) return;
  const required = `${count} argument${count === 1 ? '' : 's'} required`;
  throw new TypeError(
    `${method}: ${required}, but ${given.length > 0 ? 'only ' : ''}${given.length} found.`,
  );
};

exports.byteString = function byteString(value) {
  const text = `${value}`;
  const at = text.search(/[\u0100-\uffff]/);
  if (at < 0) return text;
  throw new TypeError(
    `Cannot convert argument to a ByteString because the character at index ${at} has a value ` +
      `of ${text.charCodeAt(at)} which is greater than 255.`,
  );
};

exports.dictionary = function dictionary(value, method) {
  if (value === undefined || value === null || Object(value) === value) return value ?? {};
  throw new TypeError(`${method}: Expected ${value} to be one of: Null, Undefined, Object.`);
};

exports.isToken = binding('http').isToken;

/** Gives a class its iterators and forEach. They are live: `pairsOf` is asked at every step. */
exports.definePairs = function definePairs(Type, pairsOf) {
  class Cursor extends Iterator {
    #owner;
    #select;
    #at = 0;

    constructor(owner, select) {
      super();
      this.#owner = owner;
      this.#select = select;
    }

    next() {
      const pair = pairsOf(this.#owner)[this.#at];
      if (pair === undefined) return { value: undefined, done: true };
      this.#at++;
      return { value: this.#select(pair), done: false };
    }
  }
  defineInterface(Cursor, `${Type.name} Iterator`);
  Object.assign(Type.prototype, {
    keys() {
      return new Cursor(this, (pair) => pair[0]);
    },
    values() {
      return new Cursor(this, (pair) => pair[1]);
    },
    entries() {
      return new Cursor(this, (pair) => [...pair]);
    },
    forEach(callback, thisArg = undefined) {
      if (typeof callback !== 'function') {
        const method = `'forEach' on '${Type.name}'`;
        throw new TypeError(`Failed to execute ${method}: parameter 1 is not of type 'Function'.`);
      }
      for (const [name, value] of new Cursor(this, (pair) => pair)) {
        callback.call(thisArg, value, name, this);
      }
    },
  });
  const iterate = { value: Type.prototype.entries, writable: true, configurable: true };
  Object.defineProperty(Type.prototype, Symbol.iterator, iterate);
};
