// Where Node 24's streams differ from those of the package, which follows Node 18.
'use strict';

const { Buffer } = require('buffer');

let lastCallback;
let lastWrapper;

/** Success is null, not undefined. Writes that share a callback are batched, so must share this. */
function reportingNull(callback) {
  if (typeof callback !== 'function') return callback;
  if (callback !== lastCallback) {
    lastCallback = callback;
    lastWrapper = (error) => callback(error ?? null);
  }
  return lastWrapper;
}

/** Backpressure is judged after a write, so one that completes at once needs no 'drain'. */
function correctWrite(original) {
  return function write(chunk, encoding, callback) {
    const state = this._writableState;
    const { needDrain } = state;
    if (original.call(this, chunk, reportingNull(encoding), reportingNull(callback))) return true;
    const hasRoom = state.length < state.highWaterMark || state.length === 0;
    if (!hasRoom || state.errored || state.destroyed || state.ending) return false;
    state.needDrain = needDrain;
    return true;
  };
}

function correctEnd(original) {
  return function end(chunk, encoding, callback) {
    return original.call(
      this,
      reportingNull(chunk),
      reportingNull(encoding),
      reportingNull(callback),
    );
  };
}

/** The default encoding is checked as it is set, and applies only where `applies(state)`. */
function correctDefaultEncoding({ prototype }, applies) {
  const field = Symbol('defaultEncoding');
  Object.defineProperty(prototype, 'defaultEncoding', {
    get() {
      return applies(this) ? this[field] : undefined;
    },
    set(encoding) {
      if (encoding !== 'utf8' && !Buffer.isEncoding(encoding)) {
        const { codedError } = require('internal/errors');
        throw codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
      }
      this[field] = encoding;
    },
    configurable: true,
  });
}

async function disposeWritable() {
  const isDone = this.destroyed || this.writableFinished;
  const reason = isDone ? null : new (require('internal/abort').AbortError)();
  this.destroy(reason);
  try {
    await require('stream/promises').finished(this);
  } catch (error) {
    if (error.name !== 'AbortError') throw error;
  }
}

/** Duplex.from takes web streams, alone or as a pair. */
function correctFrom({ Duplex, Readable, Writable }) {
  const original = Duplex.from;
  function adapt(value) {
    if (typeof value?.getReader === 'function') return Readable.fromWeb(value);
    return typeof value?.getWriter === 'function' ? Writable.fromWeb(value) : value;
  }
  return function from(body) {
    const [readable, writable] = [adapt(body?.readable), adapt(body?.writable)];
    const isWebPair = readable !== body?.readable || writable !== body?.writable;
    return original(isWebPair ? { readable, writable } : adapt(body));
  };
}

exports.apply = function apply(classes) {
  const { Duplex, Readable, Writable } = classes;
  const { write, end } = Writable.prototype;
  const methods = { write: correctWrite(write), end: correctEnd(end) };
  Object.assign(Writable.prototype, methods, { [Symbol.asyncDispose]: disposeWritable });
  Object.assign(Duplex.prototype, methods);
  correctDefaultEncoding(Readable.ReadableState, () => true);
  correctDefaultEncoding(Writable.WritableState, (state) => !state.objectMode);
  Duplex.from = correctFrom(classes);
};
