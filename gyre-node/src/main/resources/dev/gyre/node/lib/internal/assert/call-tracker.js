// assert.CallTracker, which Node deprecates in favour of node:test's mocks.
'use strict';

const { AssertionError } = require('internal/assert/error');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateInteger } = require('internal/validate');

module.exports = class CallTracker {
  #records = new Map();

  calls(fn = () => {}, expected = 1) {
    if (process._exiting) {
      const message = 'Cannot call function in process exit handler';
      throw codedError(Error, 'ERR_UNAVAILABLE_DURING_EXIT', message);
    }
    if (typeof fn === 'number') [fn, expected] = [() => {}, fn];
    validateInteger(expected, 'expected', 1, 2 ** 32 - 1);
    const record = { name: fn.name || 'calls', expected, calls: [], stack: new Error() };
    const tracked = new Proxy(fn, {
      __proto__: null,
      apply(target, thisArg, args) {
        record.calls.push(Object.freeze({ thisArg, arguments: Object.freeze([...args]) }));
        return Reflect.apply(target, thisArg, args);
      },
    });
    this.#records.set(tracked, record);
    return tracked;
  }

  getCalls(tracked) {
    return Object.freeze([...this.#recordOf(tracked).calls]);
  }

  reset(tracked) {
    const records = tracked === undefined ? this.#records.values() : [this.#recordOf(tracked)];
    for (const record of records) record.calls = [];
  }

  report() {
    return [...this.#records.values()]
      .filter(({ calls, expected }) => calls.length !== expected)
      .map(({ name, calls: { length: actual }, expected, stack }) => {
        const message = `Expected the ${name} function to be executed ${expected} time(s) but was executed ${actual} time(s).`;
        return { message, actual, expected, operator: name, stack };
      });
  }

  verify() {
    const faults = this.report();
    if (faults.length === 0) return;
    const several = 'Functions were not called the expected number of times';
    throw new AssertionError({ message: faults.length === 1 ? faults[0].message : several });
  }

  #recordOf(tracked) {
    if (this.#records.has(tracked)) return this.#records.get(tracked);
    throw invalidArgValue('tracked', tracked, 'is not a tracked function');
  }
};
