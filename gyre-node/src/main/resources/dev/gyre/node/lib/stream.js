// Node's streams, from the readable-stream package. Its own entry point loads every file at once,
// so this one assembles the module itself, and leaves the rarer parts until they are used.
'use strict';

const { Buffer } = require('buffer');
const { defineLazy } = require('internal/lazy');
const { load } = require('internal/stream/package');

const DEFAULT_HIGH_WATER_MARK = 64 * 1024;
const STREAM_OPERATORS = ['drop', 'filter', 'flatMap', 'map', 'take', 'compose'];
const PROMISE_OPERATORS = ['every', 'forEach', 'reduce', 'toArray', 'some', 'find'];
const ARITIES = { drop: 1, every: 1, reduce: 3, some: 1, take: 1, toArray: 1 };

const part = (name) => load(`internal/streams/${name}`);
const { Stream } = part('legacy');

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

function promisified(callbackForm, name) {
  return Object.defineProperty(callbackForm, Symbol.for('nodejs.util.promisify.custom'), {
    get: () => Stream.promises[name],
    enumerable: true,
  });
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

const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = part('utils');

module.exports = Object.assign(Stream, {
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  Stream,
  Readable,
  Writable,
  Duplex,
  addAbortSignal: part('add-abort-signal').addAbortSignal,
  finished: promisified(part('end-of-stream'), 'finished'),
  destroy: part('destroy').destroyer,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  // The package admits chunks through these two. Node 24 takes any view of memory.
  _isUint8Array: ArrayBuffer.isView,
  _uint8ArrayToBuffer: (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength),
});

defineLazy(Stream, 'Transform', () => part('transform'));
defineLazy(Stream, 'PassThrough', () => part('passthrough'));
defineLazy(Stream, 'pipeline', () =>
  promisified(require('internal/stream/pipeline').pipeline, 'pipeline'),
);
defineLazy(Stream, 'compose', () => part('compose'));
defineLazy(Stream, 'duplexPair', () => require('internal/stream/duplex-pair'));
defineLazy(Stream, 'promises', () => require('stream/promises'));
