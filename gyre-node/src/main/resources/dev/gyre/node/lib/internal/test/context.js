// The `t` that a test's body is given.
'use strict';

const assert = require('assert');

const NOT_ASSERTIONS = new Set(['AssertionError', 'Assert', 'CallTracker', 'strict']);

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
    return process.argv[1];
  }

  get signal() {
    return this.#test.controller.signal;
  }
}

class TestContext extends SuiteContext {
  #test;
  #assert;
  #checksMade = 0;

  constructor(test, plan) {
    super(test);
    this.#test = test;
    if (plan !== undefined) this.plan(plan);
  }

  get mock() {
    return (this.#test.mocks ??= new (require('internal/test/mocks'))());
  }

  /** The functions of node:assert, counted for the plan. */
  get assert() {
    const counted = (name) => [
      name,
      (...args) => {
        this.#checksMade++;
        return assert[name](...args);
      },
    ];
    const names = Object.keys(assert).filter((name) => !NOT_ASSERTIONS.has(name));
    return (this.#assert ??= Object.fromEntries(names.map(counted)));
  }

  plan(count, options) {
    if (options?.wait) throw require('internal/errors').unsupported('waiting for a plan');
    require('internal/validate').validateInteger(count, 'count', 0);
    this.#test.checkPlan = () => {
      if (this.#checksMade === count) return;
      throw new Error(`plan expected ${count} assertions but received ${this.#checksMade}`);
    };
  }

  test(...args) {
    const { Test, argumentsOf } = require('internal/test/tree');
    const { name, options, body } = argumentsOf(args);
    this.#checksMade++;
    return this.#test.add(Test, name, options, body);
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

module.exports = { SuiteContext, TestContext };
