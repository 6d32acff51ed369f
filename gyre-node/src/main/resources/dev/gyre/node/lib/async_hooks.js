// The context is a Map, never changed, from each storage to its store. Promise jobs and every callback that
// is handed to Java carry it, so there are no hooks to call and no cost to a program without it.
'use strict';

const { codedError, defineUnsupported } = require('internal/errors');
const { validateFunction, validateObject, validateString } = require('internal/validate');

const context = binding('context');

function runIn(frame, fn, self, args) {
  const outer = context.swap(frame);
  try {
    return Reflect.apply(fn, self, args);
  } finally {
    context.swap(outer);
  }
}

let lastId = 1;
let running = { id: 1, trigger: 0 };

class AsyncResource {
  #frame = context.current();
  #ids;

  constructor(type, options = {}) {
    validateString(type, 'type');
    const trigger = typeof options === 'number' ? options : (options.triggerAsyncId ?? running.id);
    if (!Number.isSafeInteger(trigger) || trigger < -1) {
      throw codedError(
        RangeError,
        'ERR_INVALID_ASYNC_ID',
        `Invalid triggerAsyncId value: ${trigger}`,
      );
    }
    this.#ids = { id: ++lastId, trigger };
  }

  static bind(fn, type, self) {
    return new AsyncResource(type || fn?.name || 'bound-anonymous-fn').bind(fn, self);
  }

  runInAsyncScope(fn, self, ...args) {
    const outer = running;
    running = this.#ids;
    try {
      return runIn(this.#frame, fn, self, args);
    } finally {
      running = outer;
    }
  }

  bind(fn, self) {
    validateFunction(fn, 'fn');
    const resource = this;
    function bound(...args) {
      return resource.runInAsyncScope(fn, self === undefined ? this : self, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: fn.length });
  }

  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#ids.id;
  }

  triggerAsyncId() {
    return this.#ids.trigger;
  }
}

class AsyncLocalStorage {
  #name;
  #defaultValue;

  /** Replaced by disable(), which so forgets the stores of every context. */
  #key = {};

  constructor(options = {}) {
    validateObject(options, 'options');
    this.#name = options.name === undefined ? '' : `${options.name}`;
    this.#defaultValue = options.defaultValue;
  }

  static bind(fn) {
    return AsyncResource.bind(fn);
  }

  static snapshot() {
    return AsyncResource.bind((fn, ...args) => fn(...args));
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const frame = context.current();
    return frame?.has(this.#key) ? frame.get(this.#key) : this.#defaultValue;
  }

  run(store, fn, ...args) {
    const outer = this.getStore();
    this.enterWith(store);
    try {
      return fn(...args);
    } finally {
      // Only its own store goes back: another storage may have been entered meanwhile.
      this.enterWith(outer);
    }
  }

  exit(fn, ...args) {
    return this.run(undefined, fn, ...args);
  }

  enterWith(store) {
    context.swap(new Map(context.current()).set(this.#key, store));
  }

  disable() {
    this.#key = {};
  }
}

Object.assign(exports, {
  AsyncLocalStorage,
  AsyncResource,
  executionAsyncId: () => running.id,
  triggerAsyncId: () => running.trigger,
});
defineUnsupported(exports, 'async_hooks', ['createHook', 'executionAsyncResource']);
