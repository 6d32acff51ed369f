// Events as promises and as async iterators.
'use strict';

const { AbortError, addAbortListener, requireSignal } = require('internal/abort');

const validate = () => require('internal/validate');

/** The listeners of one wait, which come off together. */
class Subscriptions {
  #removers = [];
  #method;

  /** `method` is the one to call on an emitter. Wrappers of one may treat `on` and `once` apart. */
  constructor(method) {
    this.#method = method;
  }

  add(source, name, listener) {
    if (typeof source?.on === 'function') {
      source[this.#method](name, listener);
      this.#removers.push(() => source.removeListener?.(name, listener));
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(name, listener);
      this.#removers.push(() => source.removeEventListener(name, listener));
    } else {
      const { invalidArgType } = require('internal/errors');
      throw invalidArgType('emitter', 'an instance of EventEmitter', source);
    }
  }

  /** Calls `fail` if the emitter has an error or the signal is aborted. */
  addFailures(emitter, name, signal, fail) {
    if (name !== 'error' && typeof emitter.on === 'function') this.add(emitter, 'error', fail);
    if (signal === undefined) return;
    this.#removers.push(
      addAbortListener(signal, () => fail(new AbortError(signal)))[Symbol.dispose],
    );
  }

  clear() {
    for (const remove of this.#removers.splice(0)) remove();
  }
}

function liveSignal(options) {
  validate().validateObject(options, 'options');
  const { signal } = options;
  if (signal !== undefined) requireSignal(signal, 'options.signal');
  if (signal?.aborted) throw new AbortError(signal);
  return signal;
}

// Returning a promise from an async function takes extra jobs, as many as in Node.
exports.once = async function once(emitter, name, options = {}) {
  const signal = liveSignal(options);
  const { promise, resolve, reject } = Promise.withResolvers();
  const subscriptions = new Subscriptions('once');
  subscriptions.add(emitter, name, (...args) => {
    subscriptions.clear();
    resolve(args);
  });
  subscriptions.addFailures(emitter, name, signal, (error) => {
    subscriptions.clear();
    reject(error);
  });
  return promise;
};

exports.on = function on(emitter, name, options = {}) {
  const signal = liveSignal(options);
  const { close = [], highWaterMark = Number.MAX_SAFE_INTEGER, lowWaterMark = 1 } = options;
  validate().validateInteger(highWaterMark, 'options.highWaterMark', 1);
  validate().validateInteger(lowWaterMark, 'options.lowWaterMark', 1);

  const subscriptions = new Subscriptions('on');
  const backlog = [];
  const readers = [];
  const end = () => ({ value: undefined, done: true });
  let isOpen = true;
  let isPaused = false;
  let failure;

  function receive(...args) {
    if (readers.length > 0) {
      readers.shift().resolve({ value: args, done: false });
    } else if (backlog.push(args) > highWaterMark && !isPaused) {
      isPaused = true;
      emitter.pause();
    }
  }

  function finish() {
    isOpen = false;
    subscriptions.clear();
    for (const reader of readers.splice(0)) reader.resolve(end());
    return Promise.resolve(end());
  }

  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failure = { error };
    finish();
  }

  function next() {
    if (backlog.length > 0) {
      const value = backlog.shift();
      if (isPaused && backlog.length < lowWaterMark) {
        isPaused = false;
        emitter.resume();
      }
      return Promise.resolve({ value, done: false });
    }
    if (failure !== undefined) {
      const { error } = failure;
      failure = undefined;
      return Promise.reject(error);
    }
    if (!isOpen) return Promise.resolve(end());
    return new Promise((resolve, reject) => readers.push({ resolve, reject }));
  }

  subscriptions.add(emitter, name, receive);
  subscriptions.addFailures(emitter, name, signal, fail);
  for (const closing of close) subscriptions.add(emitter, closing, finish);
  return {
    next,
    return: finish,
    throw: fail,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
};

exports.addAbortListener = addAbortListener;
