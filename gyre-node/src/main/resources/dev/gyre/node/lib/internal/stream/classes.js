// The three classes that every other stream is made from. Whatever can make a stream loads this first.
'use strict';

const { part } = require('internal/stream/package');

// It completes the base class, which the package's files use.
require('stream');

const DEFAULT_HIGH_WATER_MARK = 64 * 1024;
const STREAM_OPERATORS = ['drop', 'filter', 'flatMap', 'map', 'take', 'compose'];
const PROMISE_OPERATORS = ['every', 'forEach', 'reduce', 'toArray', 'some', 'find'];
const ARITIES = { drop: 1, every: 1, reduce: 3, some: 1, take: 1, toArray: 1 };

function addWebAdapters(Type) {
  const { name } = Type;
  Type.fromWeb = (stream, options) => require('internal/stream/from-web')[name](stream, options);
  Type.toWeb = (stream, options) => require('internal/stream/to-web')[name](stream, options);
}

/** `finish` turns the package's result into the method's. */
function addOperators(Readable, group, names, finish) {
  for (const name of names) {
    const { [name]: value } = {
      [name](...args) {
        return finish(part('operators')[group][name].apply(this, args));
      },
    };
    Object.defineProperty(value, 'length', { value: ARITIES[name] ?? 2 });
    Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
  }
}

const { getDefaultHighWaterMark, setDefaultHighWaterMark } = part('state');
setDefaultHighWaterMark(false, DEFAULT_HIGH_WATER_MARK);

// A Writable asks whether it is a Duplex, so using any of these three loads them all.
const Duplex = part('duplex');
const Readable = part('readable');
const Writable = part('writable');
[Readable, Writable, Duplex].forEach(addWebAdapters);
addOperators(Readable, 'streamReturningOperators', STREAM_OPERATORS, (items) =>
  Readable.from(items),
);
addOperators(Readable, 'promiseReturningOperators', PROMISE_OPERATORS, (promise) => promise);
require('internal/stream/corrections').apply({ Duplex, Readable, Writable });

module.exports = { Duplex, Readable, Writable, getDefaultHighWaterMark, setDefaultHighWaterMark };
