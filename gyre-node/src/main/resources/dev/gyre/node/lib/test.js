// The core of node:test: tests, suites, hooks and mocks, in one file run as a program.
'use strict';

const { defineUnsupported } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const { Suite, Test, argumentsOf, currentParent } = require('internal/test/tree');

function declarer(Kind) {
  const declare = (overrides, args) => {
    const { name, options, body } = argumentsOf(args);
    return currentParent().add(Kind, name, { ...options, ...overrides }, body);
  };
  const plain = (...args) => declare({}, args);
  for (const mode of ['skip', 'todo', 'only']) {
    plain[mode] = (...args) => declare({ [mode]: true }, args);
  }
  return plain;
}

const test = declarer(Test);
const suite = declarer(Suite);
Object.assign(test, { test, it: test, suite, describe: suite });
for (const hook of ['before', 'after', 'beforeEach', 'afterEach']) {
  test[hook] = (body, options) => currentParent().addHook(hook, body, options);
}
defineLazy(test, 'mock', () => new (require('internal/test/mocks'))());
defineUnsupported(test, 'node:test', ['run']);

module.exports = test;
