// node:test's mock functions, methods and properties, and the tracker of all mocks.
'use strict';

const { invalidArgType, invalidArgValue } = require('internal/errors');
const {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
} = require('internal/validate');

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
    mockImplementation(next) {
      validateFunction(next, 'implementation');
      implementation = next;
    },
    mockImplementationOnce(next, onCall = calls.length) {
      validateFunction(next, 'implementation');
      validateInteger(onCall, 'onCall', calls.length);
      once.set(onCall, next);
    },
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
    if (typeof object !== 'function') validateObject(object, 'object');
    if (typeof name !== 'string' && typeof name !== 'symbol')
      throw invalidArgType('methodName', 'one of type string or symbol', name);
    const { getter = false, setter = false, times } = rest.find(isOptions) ?? {};
    validateBoolean(getter, 'options.getter');
    validateBoolean(setter, 'options.setter');
    if (getter && setter)
      throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");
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
    // As in Node, a method that was inherited stays as the object's own.
    const before = Object.getOwnPropertyDescriptor(object, name) ?? {
      ...descriptor,
      configurable: true,
    };
    const undo = () => Object.defineProperty(object, name, before);
    const mock = this.#mock(original, rest.find((a) => !isOptions(a)) ?? original, times, undo);
    Object.defineProperty(object, name, { ...descriptor, [part]: mock, configurable: true });
    return mock;
  }

  getter(object, name, ...rest) {
    return this.#accessor('getter', object, name, rest);
  }

  setter(object, name, ...rest) {
    return this.#accessor('setter', object, name, rest);
  }

  #accessor(kind, object, name, rest) {
    const options = rest.find(isOptions);
    if (options?.[kind] === false)
      throw invalidArgValue(`options.${kind}`, false, 'cannot be false');
    return this.method(object, name, { ...options, [kind]: true }, ...rest);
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
      mockImplementation: (next) => void (value = access('set', next)),
      mockImplementationOnce(next, onAccess = accesses.length) {
        validateInteger(onAccess, 'onAccess', accesses.length);
        once.set(onAccess, next);
      },
      restore: () => void Object.defineProperty(object, name, before),
    };
    Object.defineProperty(object, name, {
      get: () => access('get', value),
      set(next) {
        if (before.writable === false) throw invalidArgValue('propertyName', name, 'cannot be set');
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
