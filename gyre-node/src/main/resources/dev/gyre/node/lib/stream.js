// Node's streams, from the readable-stream package. Its own entry point loads every file at once,
// so this one assembles the module itself, and leaves the rarer parts until they are used.
'use strict';

const { Buffer } = require('buffer');
const { defineLazy } = require('internal/lazy');
const { load } = require('internal/stream/package');

const DEFAULT_HIGH_WATER_MARK = 64 * 1024;
const STREAM_OPERATORS = ['drop', 'filter', 'flatMap', 'map', 'take', 'compose'];
const PROMISE_OPERATORS = ['every', 'forEach', 'reduce', 'toArray', 'some', 'find'];

const part = (name) => load(`internal/streams/${name}`);
const { Stream } = part('legacy');

function defineMethod(target, name, value) {
  Object.defineProperty(target, name, { value, writable: true, configurable: true });
}

function addWebAdapters(Type) {
  const { name } = Type;
  Type.fromWeb = (stream, options) => require('internal/stream/from-web')[name](stream, options);
  Type.toWeb = (stream, options) => require('internal/stream/to-web')[name](stream, options);
}

function addOperators(Readable) {
  for (const name of STREAM_OPERATORS) {
    defineMethod(Readable.prototype, name, function (...args) {
      return Readable.from(part('operators').streamReturningOperators[name].apply(this, args));
    });
  }
  for (const name of PROMISE_OPERATORS) {
    defineMethod(Readable.prototype, name, function (...args) {
      return part('operators').promiseReturningOperators[name].apply(this, args);
    });
  }
}

/** Node 24 judges backpressure after a write, so one that completes at once needs no 'drain'. */
function judgingAfterwards(original) {
  return function write(chunk, encoding, callback) {
    const state = this._writableState;
    const { needDrain } = state;
    if (original.call(this, chunk, encoding, callback)) return true;
    const hasRoom = state.length < state.highWaterMark || state.length === 0;
    if (!hasRoom || state.errored || state.destroyed || state.ending) return false;
    state.needDrain = needDrain;
    return true;
  };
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
addOperators(Readable);
Writable.prototype.write = judgingAfterwards(Writable.prototype.write);
Duplex.prototype.write = Writable.prototype.write;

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
defineLazy(Stream, 'pipeline', () => promisified(part('pipeline').pipeline, 'pipeline'));
defineLazy(Stream, 'compose', () => part('compose'));
defineLazy(Stream, 'duplexPair', () => require('internal/stream/duplex-pair'));
defineLazy(Stream, 'promises', () => require('stream/promises'));
