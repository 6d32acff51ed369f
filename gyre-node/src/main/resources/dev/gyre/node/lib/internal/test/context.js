// The `t` that a test's body is given.
'use strict';

const assert = require('assert');
const { setTimeout, clearTimeout } = require('timers');

const NOT_ASSERTIONS = new Set(['AssertionError', 'Assert', 'CallTracker', 'strict']);

/** The assertions that the program has added. */
const registered = new Map();

class SuiteContext {
  #test;

  constructor(test) {
    this.#test = test;
  }

  get name() {
    return this.#test.name;
  }

  get fullName() {
    const { parent, name } = this.#test;
    return parent?.parent ? `${parent.context.fullName} > ${name}` : name;
  }

  get filePath() {
    return this.#test.entryFile;
  }

  get signal() {
    return this.#test.controller.signal;
  }
}

class TestContext extends SuiteContext {
  #test;
  #assert;
  #checksMade = 0;
  #counted;

  constructor(test, plan) {
    super(test);
    this.#test = test;
    if (plan !== undefined) this.plan(plan);
  }

  get mock() {
    return (this.#test.mocks ??= new (require('internal/test/mocks'))());
  }

  get passed() {
    return !this.#test.hasFailed;
  }

  get error() {
    return this.#test.errors[0] ?? null;
  }

  /** The functions of node:assert, snapshots and the program's own, counted for the plan. */
  get assert() {
    const snapshots = () => require('internal/test/snapshots');
    const all = () => [
      ...Object.entries(assert).filter(([name]) => !NOT_ASSERTIONS.has(name)),
      ['snapshot', (...args) => snapshots().check(this, ...args)],
      ['fileSnapshot', (...args) => snapshots().checkFile(...args)],
      ...registered,
    ];
    const counted = ([name, check]) => [
      name,
      (...args) => {
        this.#count();
        return check.apply(registered.has(name) ? this : assert, args);
      },
    ];
    return (this.#assert ??= Object.fromEntries(all().map(counted)));
  }

  plan(count, options = {}) {
    const { validateInteger, validateObject } = require('internal/validate');
    validateInteger(count, 'count', 0);
    validateObject(options, 'options');
    const { wait = false } = options;
    if (typeof wait !== 'boolean' && typeof wait !== 'number') {
      throw require('internal/errors').invalidArgType(
        'options.wait',
        'one of type boolean or number',
        wait,
      );
    }
    if (this.#test.checkPlan) throw new Error('cannot set plan more than once');
    this.#test.checkPlan = async () => {
      let timer;
      if (wait !== false && this.#checksMade < count) {
        await new Promise((resolve) => {
          this.#counted = () => this.#checksMade === count && resolve();
          if (wait !== true) timer = setTimeout(resolve, wait);
        });
      }
      clearTimeout(timer);
      if (this.#checksMade === count) return;
      throw new Error(`plan expected ${count} assertions but received ${this.#checksMade}`);
    };
  }

  /** Calls `condition` until it no longer throws. */
  waitFor(condition, { interval = 50, timeout = 1000 } = {}) {
    require('internal/validate').validateFunction(condition, 'condition');
    return new Promise((resolve, reject) => {
      let cause;
      let poll;
      let isOver = false;
      const limit = setTimeout(() => {
        isOver = true;
        clearTimeout(poll);
        reject(new Error('waitFor() timed out', { cause }));
      }, timeout);
      (async function attempt() {
        try {
          resolve(await condition());
          clearTimeout(limit);
        } catch (error) {
          cause = error;
          if (!isOver) poll = setTimeout(attempt, interval);
        }
      })();
    });
  }

  test(...args) {
    const { Test, argumentsOf } = require('internal/test/tree');
    const { name, options, body, location } = argumentsOf(args, TestContext.prototype.test);
    this.#count();
    return this.#test.add(Test, name, options, body, location);
  }

  #count() {
    this.#checksMade++;
    this.#counted?.();
  }

  runOnly(isOn) {
    this.#test.runsOnlyChosen = Boolean(isOn);
  }

  diagnostic(message) {
    this.#test.notes.push(message);
  }

  skip(reason = true) {
    this.#test.skip = reason;
  }

  todo(reason = true) {
    this.#test.todo = reason;
  }

  static {
    for (const hook of ['before', 'after', 'beforeEach', 'afterEach']) {
      TestContext.prototype[hook] = function (body, options) {
        this.#test.addHook(hook, body, options);
      };
    }
  }
}

module.exports = { SuiteContext, TestContext, registered };
