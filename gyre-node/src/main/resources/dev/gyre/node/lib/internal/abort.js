// AbortController and AbortSignal. A signal has the methods of an EventTarget, but is not one.
'use strict';

const errors = () => require('internal/errors');

const CONSTRUCTING = Symbol('constructing');
const inspectCustom = Symbol.for('nodejs.util.inspect.custom');

function domException(message, name) {
  const DOMException = require('internal/dom-exception');
  return new DOMException(message, name);
}

let abort;

class AbortSignal {
  #aborted = false;
  #reason;
  #listeners = new Set();
  #handler = null;
  #callHandler = (event) => this.#handler?.call(this, event);

  static {
    abort = (signal, reason) => signal.#abort(reason);
  }

  constructor(key) {
    if (key === CONSTRUCTING) return;
    throw errors().codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
  }

  static abort(reason) {
    const signal = new AbortSignal(CONSTRUCTING);
    signal.#abort(reason);
    return signal;
  }

  static timeout(delay) {
    require('internal/validate').validateInteger(delay, 'delay', 0, 2 ** 32 - 1);
    const signal = new AbortSignal(CONSTRUCTING);
    const message = 'The operation was aborted due to timeout';
    const expire = () => signal.#abort(domException(message, 'TimeoutError'));
    require('timers').setTimeout(expire, delay).unref();
    return signal;
  }

  static any(signals) {
    const sources = [...signals];
    sources.forEach((source, index) => requireSignal(source, `signals[${index}]`));
    const first = sources.find((source) => source.aborted);
    if (first !== undefined) return AbortSignal.abort(first.reason);
    const signal = new AbortSignal(CONSTRUCTING);
    function follow() {
      for (const source of sources) source.removeEventListener('abort', follow);
      signal.#abort(this.reason);
    }
    for (const source of sources) source.addEventListener('abort', follow);
    return signal;
  }

  get aborted() {
    return this.#aborted;
  }

  get reason() {
    return this.#reason;
  }

  get onabort() {
    return this.#handler;
  }

  set onabort(handler) {
    this.#handler = typeof handler === 'function' ? handler : null;
    this.#listeners.add(this.#callHandler);
  }

  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }

  addEventListener(type, listener, options) {
    if (type !== 'abort' || !listener || options?.signal?.aborted) return;
    this.#listeners.add(listener);
    options?.signal?.addEventListener('abort', () => this.#listeners.delete(listener));
  }

  removeEventListener(type, listener) {
    if (type === 'abort') this.#listeners.delete(listener);
  }

  [inspectCustom](depth, options, inspect) {
    return `AbortSignal ${inspect({ aborted: this.#aborted }, options)}`;
  }

  #abort(reason = domException('This operation was aborted', 'AbortError')) {
    if (this.#aborted) return;
    this.#aborted = true;
    this.#reason = reason;
    const event = { type: 'abort', target: this, currentTarget: this };
    for (const listener of [...this.#listeners]) {
      if (this.#listeners.delete(listener)) this.#notify(listener, event);
    }
  }

  #notify(listener, event) {
    try {
      if (typeof listener === 'function') listener.call(this, event);
      else listener.handleEvent(event);
    } catch (error) {
      process.nextTick(() => {
        throw error;
      });
    }
  }
}

class AbortController {
  #signal = new AbortSignal(CONSTRUCTING);

  get signal() {
    return this.#signal;
  }

  abort(reason) {
    abort(this.#signal, reason);
  }

  [inspectCustom](depth, options, inspect) {
    return `AbortController ${inspect({ signal: this.#signal }, options)}`;
  }
}

for (const { prototype, name } of [AbortSignal, AbortController]) {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

/** What an operation fails with when its signal is aborted. */
class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';

  constructor(signal) {
    super('The operation was aborted', { cause: signal.reason });
  }
}

function requireSignal(signal, name) {
  if (typeof signal === 'object' && signal !== null && 'aborted' in signal) return;
  throw errors().invalidArgType(name, 'an instance of AbortSignal', signal);
}

module.exports = { AbortController, AbortError, AbortSignal, requireSignal };
