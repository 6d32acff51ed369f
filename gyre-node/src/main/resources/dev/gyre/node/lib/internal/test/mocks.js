// node:test's mock functions, methods and properties, and the tracker of all mocks.
'use strict';

const { invalidArgValue } = require('internal/errors');
const { validateFunction, validateInteger, validateObject } = require('internal/validate');

const isOptions = (value) => typeof value === 'object' && value !== null;

/** `fn.mock`: the calls so far, and what the next ones will run. */
function createControls(original, implementation, times, undo) {
  const once = new Map();
  let calls = [];
  const controls = {
    get calls() {
      return [...calls];
    },
    callCount: () => calls.length,
    resetCalls: () => void (calls = []),
    mockImplementation: (next) => void (implementation = next),
    mockImplementationOnce: (next, onCall = calls.length) => void once.set(onCall, next),
    restore() {
      implementation = original;
      undo();
    },
  };
  function record(call, invoke) {
    const chosen = once.get(calls.length) ?? implementation;
    once.delete(calls.length);
    const entry = { error: undefined, result: undefined, stack: new Error(), ...call };
    try {
      return (entry.result = invoke(chosen));
    } catch (error) {
      entry.error = error;
      throw error;
    } finally {
      if (entry.target !== undefined) entry.this = entry.result;
      calls.push(entry);
      if (calls.length === times) controls.restore();
    }
  }
  return { controls, record };
}

class MockTracker {
  #all = [];
  #timers;

  fn(...args) {
    const { times } = args.find(isOptions) ?? {};
    const [original = function () {}, implementation = original] = args.filter(
      (a) => !isOptions(a),
    );
    return this.#mock(original, implementation, times, () => {});
  }

  method(object, name, ...rest) {
    const { getter, setter, times } = rest.find(isOptions) ?? {};
    const part = getter ? 'get' : setter ? 'set' : 'value';
    let descriptor;
    for (let at = object; at && !descriptor; at = Object.getPrototypeOf(at)) {
      descriptor = Object.getOwnPropertyDescriptor(at, name);
    }
    // Reading settles the lazy properties of built-in modules into plain ones.
    if (part === 'value')
      descriptor = { value: object[name], writable: true, enumerable: descriptor?.enumerable };
    const original = descriptor?.[part];
    if (typeof original !== 'function')
      throw invalidArgValue('methodName', original, 'must be a method');
    const before = Object.getOwnPropertyDescriptor(object, name);
    const undo = () => (before ? Object.defineProperty(object, name, before) : delete object[name]);
    const mock = this.#mock(original, rest.find((a) => !isOptions(a)) ?? original, times, undo);
    Object.defineProperty(object, name, { ...descriptor, [part]: mock, configurable: true });
    return mock;
  }

  getter(object, name, ...rest) {
    return this.method(object, name, { ...rest.find(isOptions), getter: true }, ...rest);
  }

  setter(object, name, ...rest) {
    return this.method(object, name, { ...rest.find(isOptions), setter: true }, ...rest);
  }

  property(object, name, ...given) {
    validateObject(object, 'object');
    const before = Object.getOwnPropertyDescriptor(object, name);
    if (before === undefined)
      throw invalidArgValue('propertyName', name, 'is not a property of the object');
    const once = new Map();
    let accesses = [];
    let value = given.length > 0 ? given[0] : object[name];
    function access(type, usual) {
      const seen = once.has(accesses.length) ? once.get(accesses.length) : usual;
      once.delete(accesses.length);
      accesses.push({ type, value: seen, stack: new Error() });
      return seen;
    }
    const controls = {
      get accesses() {
        return [...accesses];
      },
      accessCount: () => accesses.length,
      resetAccesses: () => void (accesses = []),
      mockImplementation: (next) => void (value = next),
      mockImplementationOnce: (next, onAccess = accesses.length) => void once.set(onAccess, next),
      restore: () => void Object.defineProperty(object, name, before),
    };
    Object.defineProperty(object, name, {
      get: () => access('get', value),
      set(next) {
        value = access('set', next);
      },
      configurable: true,
      enumerable: before.enumerable,
    });
    this.#all.push(controls);
    return new Proxy(object, { get: (target, key) => (key === 'mock' ? controls : target[key]) });
  }

  module(specifier, options) {
    const [site] = require('internal/util/call-sites').sitesAbove(MockTracker.prototype.module, 1);
    const controls = require('internal/test/mock-modules').mock(
      specifier,
      site.getFileName(),
      options,
    );
    this.#all.push(controls);
    return controls;
  }

  get timers() {
    return (this.#timers ??= new (require('internal/test/mock-timers'))());
  }

  restoreAll() {
    for (const controls of this.#all.toReversed()) controls.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#all = [];
  }

  #mock(original, implementation, times, undo) {
    validateFunction(original, 'original');
    validateFunction(implementation, 'implementation');
    if (times !== undefined && times !== Infinity) validateInteger(times, 'options.times', 1);
    const { controls, record } = createControls(original, implementation, times, undo);
    this.#all.push(controls);
    return new Proxy(original, {
      get: (target, key) => (key === 'mock' ? controls : target[key]),
      apply: (_, self, args) =>
        record({ arguments: args, this: self, target: undefined }, (fn) => fn.apply(self, args)),
      construct: (target, args, newTarget) =>
        record({ arguments: args, target }, (fn) => Reflect.construct(fn, args, newTarget)),
    });
  }
}

module.exports = MockTracker;
