// AbortController and AbortSignal, and how built-in modules wait for a signal.
'use strict';

const targets = require('internal/events/target');
const {
  CONSTRUCTING,
  INSPECT,
  defineInterface,
  illegalConstructor,
  invalidThis,
  showFields,
} = require('internal/webidl');

const errors = () => require('internal/errors');

const FIRST_SWEEP = 64;

function domException(message, name) {
  const DOMException = require('internal/dom-exception');
  return new DOMException(message, name);
}

/**
 * The signals that AbortSignal.any made from one source. A source may outlive millions of them, so
 * it keeps alive only those that have listeners.
 */
class Followers {
  #references = [];
  #nextSweep = FIRST_SWEEP;
  heard = new Set();

  add(signal) {
    if (this.#references.push(new WeakRef(signal)) < this.#nextSweep) return;
    this.#references = this.#references.filter((reference) => reference.deref()?.aborted === false);
    this.#nextSweep = Math.max(FIRST_SWEEP, 2 * this.#references.length);
  }

  waiting() {
    const signals = this.#references.map((reference) => reference.deref());
    return signals.filter((signal) => signal?.aborted === false);
  }
}

let abort;

/** Clears the timer of a timeout signal that has been collected. */
let abandonedTimers;

/** Apart from the signal, so that the timer's closure cannot hold it. */
function expireLater(expiry, delay) {
  const timers = require('timers');
  const message = 'The operation was aborted due to timeout';
  const expire = () => {
    const signal = expiry.signal.deref();
    if (signal) abort(signal, domException(message, 'TimeoutError'));
  };
  abandonedTimers ??= new FinalizationRegistry(timers.clearTimeout);
  abandonedTimers.register(expiry.signal.deref(), timers.setTimeout(expire, delay).unref());
}

class AbortSignal extends targets.EventTarget {
  #aborted = false;
  #reason;
  #followers;

  /** For a signal made by any(): the signals it follows, none of them made by any(). */
  #sources;

  /** For a signal made by timeout(): what its timer holds, which is the signal only if awaited. */
  #expiry;
  #isHeard = false;

  static {
    abort = (signal, reason) => signal.#abort(reason);
  }

  constructor(key = undefined) {
    if (key !== CONSTRUCTING) throw illegalConstructor();
    super();
    // One signal commonly serves any number of operations, which is no sign of a leak.
    targets.registryOf(this).limit = 0;
  }

  static abort(reason = undefined) {
    const signal = new AbortSignal(CONSTRUCTING);
    signal.#abort(reason);
    return signal;
  }

  static timeout(delay) {
    require('internal/validate').validateInteger(delay, 'delay', 0, 2 ** 32 - 1);
    const signal = new AbortSignal(CONSTRUCTING);
    signal.#expiry = { signal: new WeakRef(signal), awaited: undefined };
    expireLater(signal.#expiry, delay);
    return signal;
  }

  static any(signals) {
    if (typeof signals !== 'object' || typeof signals?.[Symbol.iterator] !== 'function') {
      throw errors().invalidArgType('signals', 'an iterable of AbortSignal', signals);
    }
    const given = [...signals];
    given.forEach((source, index) => {
      if (#aborted in Object(source)) return;
      throw errors().invalidArgType(`signals[${index}]`, 'an instance of AbortSignal', source);
    });
    const first = given.find((source) => source.#aborted);
    if (first !== undefined) return AbortSignal.abort(first.#reason);
    const signal = new AbortSignal(CONSTRUCTING);
    signal.#sources = [...new Set(given.flatMap((source) => source.#sources ?? source))];
    for (const source of signal.#sources) (source.#followers ??= new Followers()).add(signal);
    return signal;
  }

  get aborted() {
    return AbortSignal.#checked(this).#aborted;
  }

  get reason() {
    return AbortSignal.#checked(this).#reason;
  }

  throwIfAborted() {
    if (AbortSignal.#checked(this).#aborted) throw this.#reason;
  }

  [targets.LISTENERS_CHANGED](type, count) {
    if (type === 'abort') this.#retain(count > 0 && !this.#aborted);
  }

  [INSPECT](depth, options) {
    return showFields(this, { aborted: this.aborted }, depth, options);
  }

  static #checked(value) {
    if (#aborted in Object(value)) return value;
    throw invalidThis('AbortSignal');
  }

  #retain(isHeard) {
    this.#isHeard = isHeard;
    for (const source of this.#sources ?? [this]) {
      if (source !== this) source.#followers?.heard[isHeard ? 'add' : 'delete'](this);
      const isAwaited = source.#isHeard || source.#followers?.heard.size > 0;
      if (source.#expiry) source.#expiry.awaited = isAwaited ? source : undefined;
    }
  }

  #abort(reason = domException('This operation was aborted', 'AbortError')) {
    if (this.#aborted) return;
    const signals = [this, ...(this.#followers?.waiting() ?? [])];
    this.#followers = undefined;
    // All are aborted before any listener runs.
    for (const signal of signals) {
      signal.#aborted = true;
      signal.#reason = reason;
      signal.#retain(false);
    }
    for (const signal of signals) targets.fire(signal, 'abort');
  }
}

class AbortController {
  #signal = new AbortSignal(CONSTRUCTING);

  get signal() {
    return this.#signal;
  }

  abort(reason = undefined) {
    abort(this.#signal, reason);
  }

  [INSPECT](depth, options) {
    return showFields(this, { signal: this.signal }, depth, options);
  }
}

defineInterface(AbortSignal);
defineInterface(AbortController);
targets.defineHandler(AbortSignal, 'abort');

/** What an operation fails with when it is given up, by its signal if it has one. */
class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';

  constructor(signal) {
    super('The operation was aborted', signal && { cause: signal.reason });
  }
}

function requireSignal(signal, name) {
  if (typeof signal === 'object' && signal !== null && 'aborted' in signal) return;
  throw errors().invalidArgType(name, 'an instance of AbortSignal', signal);
}

function addAbortListener(signal, listener) {
  requireSignal(signal, 'signal');
  require('internal/validate').validateFunction(listener, 'listener');
  if (signal.aborted) require('internal/microtasks').queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { once: true, [targets.UNSTOPPABLE]: true });
  return { [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

module.exports = { AbortController, AbortError, AbortSignal, addAbortListener, requireSignal };
