// What Node adds to the standard's classes: inspection, transfer, and the symbols through which
// `stream` watches and fails a web stream. This is the only file that reads the package's fields.
'use strict';

const { INSPECT, showFields } = require('internal/webidl');

const closings = new WeakMap();

/** Settles as the stream closes or fails, without locking it. */
function closingOf(stream) {
  const { promise, resolve } = Promise.withResolvers();
  let state;
  function set(next) {
    state = next;
    if (state === 'closed' || state === 'errored') resolve();
  }
  set(stream._state);
  Object.defineProperty(stream, '_state', { get: () => state, set });
  return promise.then(() => {
    if (state === 'errored') throw stream._storedError;
  });
}

function addGetters({ prototype }, getters) {
  for (const [key, read] of Object.entries(getters)) {
    Object.defineProperty(prototype, Symbol.for(key), {
      get() {
        return read(this);
      },
      configurable: true,
    });
  }
}

function addMethod({ prototype }, key, value) {
  Object.defineProperty(prototype, key, { value, writable: true, configurable: true });
}

const controllerOf = (stream) =>
  stream._readableStreamController ?? stream._writableStreamController;

const SHARED = {
  'nodejs.stream.errored': (stream) => stream._state === 'errored',
  'nodejs.webstream.controllerErrorFunction': (stream) => (error) =>
    controllerOf(stream).error(error),
  'nodejs.webstream.isClosedPromise': (stream) => {
    if (!closings.has(stream)) closings.set(stream, { promise: closingOf(stream) });
    return closings.get(stream);
  },
};

function addInspection(web) {
  const reader = (self) => ({ stream: self._ownerReadableStream, close: self.closed });
  const strategy = ({ highWaterMark }) => ({ highWaterMark });
  const fieldsByClass = {
    ReadableStream: (self) => ({
      locked: self.locked,
      state: self._state,
      supportsBYOB: controllerOf(self) instanceof web.ReadableByteStreamController,
    }),
    WritableStream: (self) => ({ locked: self.locked, state: self._state }),
    TransformStream: ({ readable, writable, _backpressure }) => ({
      readable,
      writable,
      backpressure: _backpressure,
    }),
    ReadableStreamDefaultReader: reader,
    ReadableStreamBYOBReader: reader,
    WritableStreamDefaultWriter: (self) => ({
      stream: self._ownerWritableStream,
      close: self.closed,
      ready: self.ready,
    }),
    ReadableStreamDefaultController: () => ({}),
    ReadableByteStreamController: () => ({}),
    WritableStreamDefaultController: (self) => ({ stream: self._controlledWritableStream }),
    TransformStreamDefaultController: (self) => ({ stream: self._controlledTransformStream }),
    ByteLengthQueuingStrategy: strategy,
    CountQueuingStrategy: strategy,
  };
  for (const [name, fieldsOf] of Object.entries(fieldsByClass)) {
    addMethod(web[name], INSPECT, function (depth, options) {
      return showFields(this, fieldsOf(this), depth, options);
    });
  }
}

exports.addTo = function addTo(web) {
  addGetters(web.ReadableStream, {
    ...SHARED,
    'nodejs.stream.disturbed': (stream) => stream._disturbed,
    'nodejs.stream.readable': (stream) => stream._state === 'readable',
  });
  addGetters(web.WritableStream, {
    ...SHARED,
    'nodejs.stream.writable': (stream) => stream._state === 'writable',
  });
  addInspection(web);
  for (const name of ['ReadableStream', 'WritableStream', 'TransformStream']) {
    addMethod(web[name], Symbol.for('gyre.transfer'), function () {
      return require('internal/web-streams/transfer').prepare(name, this);
    });
    addMethod(web[name], Symbol.for('gyre.clone'), () => {
      throw require('internal/structured-clone').notListed();
    });
  }
};
