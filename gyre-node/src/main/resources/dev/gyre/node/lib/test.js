// node:test.
'use strict';

const { defineLazy } = require('internal/lazy');
const { currentParent } = require('internal/test/file');
const { Suite, Test, argumentsOf } = require('internal/test/tree');
const { validateFunction, validateString } = require('internal/validate');

function declarer(Kind) {
  const declaring = (overrides) =>
    function declare(...args) {
      const { name, options, body, location } = argumentsOf(args, declare);
      return currentParent().add(Kind, name, { ...options, ...overrides }, body, location);
    };
  const plain = declaring({});
  for (const mode of ['skip', 'todo', 'only']) plain[mode] = declaring({ [mode]: true });
  return plain;
}

const test = declarer(Test);
const suite = declarer(Suite);
Object.assign(test, { test, it: test, suite, describe: suite });
for (const hook of ['before', 'after', 'beforeEach', 'afterEach']) {
  test[hook] = (body, options) => currentParent().addHook(hook, body, options);
}
defineLazy(test, 'mock', () => new (require('internal/test/mocks'))());
defineLazy(test, 'snapshot', () => require('internal/test/snapshots').settings);
test.run = (options) => require('internal/test/run').run(options);
test.assert = {
  register(name, check) {
    validateString(name, 'name');
    validateFunction(check, 'fn');
    require('internal/test/context').registered.set(name, check);
  },
};

module.exports = test;
