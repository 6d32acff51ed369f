'use strict';

const { defineLazy } = require('internal/lazy');

const errors = () => require('internal/errors');
const inspect = (value) => require('util').inspect(value);
const fail = (failure) => require('internal/assert/error').fail(failure);
const deep = (a, b, options) => require('internal/assert/compare').isDeepEqual(a, b, options);
// eslint-disable-next-line eqeqeq -- assert.equal is defined by loose equality.
const loosely = (a, b) => a == b || (Number.isNaN(a) && Number.isNaN(b));

/** The options of each Assert instance. A method that is called without one has the defaults. */
const optionsOf = new WeakMap();

function okMethod(name) {
  const { [name]: ok } = {
    [name](...args) {
      const [actual, message] = args;
      if (actual) return;
      let generated = 'No value argument passed to `assert.ok()`';
      if (args.length > 0) {
        const call = message ? undefined : require('internal/util/call-sites').textOfCallTo(ok);
        generated = call && `The expression evaluated to a falsy value:\n\n  ${call}\n`;
      }
      fail({ actual, expected: true, operator: '==', message, generated, stackStartFn: ok });
    },
  };
  return ok;
}

function comparison(name, holds, operator = name) {
  const { [name]: method } = {
    [name](actual, expected, message) {
      if (arguments.length < 2) throw errors().missingArgs('actual', 'expected');
      const { diff, skipPrototype } = optionsOf.get(this) ?? {};
      if (holds(actual, expected, skipPrototype)) return;
      fail({ actual, expected, message, operator, diff, stackStartFn: method });
    },
  };
  return { [name]: method };
}

function matching(name, shouldMatch, complaint) {
  const { [name]: method } = {
    [name](actual, expected, message) {
      if (binding('inspect').kindOf(expected) !== 'RegExp') {
        throw errors().invalidArgType('regexp', 'an instance of RegExp', expected);
      }
      const isText = typeof actual === 'string';
      if (isText && (expected.exec(actual) !== null) === shouldMatch) return;
      const generated = isText
        ? `The input ${complaint} the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`
        : `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`;
      const { diff } = optionsOf.get(this) ?? {};
      fail({ actual, expected, message, generated, operator: name, diff, stackStartFn: method });
    },
  };
  return { [name]: method };
}

const methods = {
  ok: okMethod('ok'),
  ...comparison('equal', loosely, '=='),
  ...comparison('notEqual', (a, b) => !loosely(a, b), '!='),
  ...comparison('strictEqual', (a, b) => Object.is(a, b)),
  ...comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  ...comparison('deepEqual', (a, b) => deep(a, b, { loose: true })),
  ...comparison('notDeepEqual', (a, b) => !deep(a, b, { loose: true })),
  ...comparison('deepStrictEqual', (a, b, skipPrototype) => deep(a, b, { skipPrototype })),
  ...comparison('notDeepStrictEqual', (a, b, skipPrototype) => !deep(a, b, { skipPrototype })),
  ...comparison('partialDeepStrictEqual', (a, b) => deep(a, b, { partial: true })),
  ...matching('match', true, 'did not match'),
  ...matching('doesNotMatch', false, 'was expected to not match'),

  fail(...args) {
    const stackStartFn = methods.fail;
    if (args.length < 2)
      fail({ message: args[0], generated: 'Failed', operator: 'fail', stackStartFn });
    const [actual, expected, message, operator = args.length === 2 ? '!=' : 'fail'] = args;
    fail({ actual, expected, message, operator, stackStartFn });
  },

  ifError(actual) {
    if (actual === undefined || actual === null) return;
    const hasMessage = typeof actual === 'object' && typeof actual.message === 'string';
    const shown = hasMessage ? actual.message || actual.constructor?.name : inspect(actual);
    const message = `ifError got unwanted exception: ${shown}`;
    fail({ actual, expected: null, message, operator: 'ifError', stackStartFn: methods.ifError });
  },
};

const STRICT = {
  equal: methods.strictEqual,
  notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
};

function Assert({ diff = 'simple', strict = true, skipPrototype = false } = {}) {
  if (!new.target) {
    const message = 'Class constructor Assert cannot be invoked without `new`';
    throw errors().codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  }
  if (diff !== 'simple' && diff !== 'full') {
    throw errors().invalidArgValue('options.diff', diff, "must be one of: 'simple', 'full'");
  }
  optionsOf.set(this, { diff, skipPrototype });
  if (strict) Object.assign(this, STRICT);
}

function equip(target, extras) {
  Object.assign(target, methods, extras);
  defineLazy(target, 'AssertionError', () => require('internal/assert/error').AssertionError);
  for (const name of ['throws', 'doesNotThrow', 'rejects', 'doesNotReject']) {
    defineLazy(target, name, () => require('internal/assert/expectations')[name]);
  }
  return target;
}

const strict = okMethod('strict');
const assert = okMethod('ok');
equip(Assert.prototype);
equip(strict, { ...STRICT, ok: assert, strict, Assert });
equip(assert, { ok: assert, strict, Assert });
for (const target of [assert, strict]) {
  defineLazy(target, 'CallTracker', () => require('internal/assert/call-tracker'));
}

module.exports = assert;
