// The context is a Map, never changed, from each storage to its store. Promise jobs and every callback that
// is handed to Java carry it, so there are no hooks to call and no cost to a program without it.
'use strict';

const resources = require('internal/async/resources');
const { codedError } = require('internal/errors');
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

class AsyncResource {
  #frame = context.current();
  #scope;

  constructor(type, options = {}) {
    validateString(type, 'type');
    const { triggerAsyncId: trigger = resources.current().id, requireManualDestroy } =
      typeof options === 'number' ? { triggerAsyncId: options } : options;
    if (type === '' && resources.isHeard()) {
      throw codedError(TypeError, 'ERR_ASYNC_TYPE', 'Invalid name for async "type": ');
    }
    if (!Number.isSafeInteger(trigger) || trigger < -1) {
      throw codedError(
        RangeError,
        'ERR_INVALID_ASYNC_ID',
        `Invalid triggerAsyncId value: ${trigger}`,
      );
    }
    this.#scope = resources.create(type, this, trigger);
    if (!requireManualDestroy) resources.finishWhenCollected(this.#scope);
  }

  static bind(fn, type, self) {
    return new AsyncResource(type || fn?.name || 'bound-anonymous-fn').bind(fn, self);
  }

  runInAsyncScope(fn, self, ...args) {
    return runIn(this.#frame, resources.runIn, undefined, [this.#scope, fn, self, args]);
  }

  bind(fn, self) {
    validateFunction(fn, 'fn');
    const resource = this;
    function bound(...args) {
      return resource.runInAsyncScope(fn, self === undefined ? this : self, ...args);
    }
    return Object.defineProperties(bound, {
      length: { value: fn.length },
      asyncResource: { value: this, writable: true, configurable: true },
    });
  }

  emitDestroy() {
    resources.finish(this.#scope);
    return this;
  }

  asyncId() {
    return this.#scope.id;
  }

  triggerAsyncId() {
    return this.#scope.trigger;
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

class AsyncHook {
  #callbacks = {};

  constructor(callbacks) {
    for (const step of resources.STEPS) {
      const callback = callbacks[step];
      if (callback !== undefined && typeof callback !== 'function') {
        throw codedError(TypeError, 'ERR_ASYNC_CALLBACK', `hook.${step} must be a function`);
      }
      this.#callbacks[step] = callback?.bind(this);
    }
  }

  enable() {
    require('internal/async/sources').trackAll();
    resources.setEnabled(this.#callbacks, true);
    return this;
  }

  disable() {
    resources.setEnabled(this.#callbacks, false);
    return this;
  }
}

/** Ticks and timers have numbers of their own from when a program first asks for one. */
function running() {
  require('internal/async/sources');
  return resources.current();
}

Object.assign(exports, {
  AsyncLocalStorage,
  AsyncResource,
  createHook: (callbacks) => new AsyncHook(callbacks),
  executionAsyncId: () => running().id,
  executionAsyncResource: () => running().resource,
  triggerAsyncId: () => running().trigger,
});
