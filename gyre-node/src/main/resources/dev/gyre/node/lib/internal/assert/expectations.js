// assert.throws and its relatives: whether what was thrown is what was expected.
'use strict';

const { isDeepEqual } = require('internal/assert/compare');
const { AssertionError, fail } = require('internal/assert/error');
const { codedError, describe, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateFunction } = require('internal/validate');

const NOTHING = Symbol('nothing was thrown');
const inspect = (value) => require('util').inspect(value);
const isRegExp = (value) => binding('inspect').kindOf(value) === 'RegExp';
const isError = (value) => value instanceof Error || binding('inspect').kindOf(value) === 'Error';
const isErrorClass = (type) => type === Error || Object.prototype.isPrototypeOf.call(Error, type);
const isThenable = (value) =>
  typeof value === 'object' &&
  typeof value?.then === 'function' &&
  typeof value.catch === 'function';

function thrownBy(fn) {
  validateFunction(fn, 'fn');
  try {
    fn();
    return NOTHING;
  } catch (thrown) {
    return thrown;
  }
}

async function rejectionOf(source) {
  const isFunction = typeof source === 'function';
  const promise = isFunction ? source() : source;
  if (!isThenable(promise)) {
    if (!isFunction) {
      throw invalidArgType('promiseFn', 'of type function or an instance of Promise', source);
    }
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describe(promise)}.`;
    throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  try {
    await promise;
    return NOTHING;
  } catch (reason) {
    return reason;
  }
}

const matchesText = (actual, wanted) =>
  typeof actual === 'string' && isRegExp(wanted) && wanted.exec(actual) !== null;

/** Each of these returns what is wrong with `actual`, or undefined. */
function faultByProperties(actual, expected) {
  const compared = (a, b) =>
    new AssertionError({ actual: a, expected: b, operator: 'deepStrictEqual' }).message;
  if (typeof actual !== 'object' || actual === null) return compared(actual, expected);
  const keys = Object.keys(expected);
  if (expected instanceof Error) keys.push('name', 'message');
  if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');
  const fits = (key) =>
    matchesText(actual[key], expected[key]) ||
    (key in actual && isDeepEqual(actual[key], expected[key], {}));
  if (keys.every(fits)) return undefined;

  class Comparison {}
  const [had, wanted] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in actual) had[key] = actual[key];
    wanted[key] = matchesText(actual[key], expected[key]) ? actual[key] : expected[key];
  }
  return compared(had, wanted);
}

function faultByClass(actual, type) {
  const start = `The error is expected to be an instance of "${type.name}". Received `;
  if (!isError(actual)) return `${start}"${require('util').inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received =
    name === type.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return start + received + (actual.message ? `\n\nError message:\n\n${actual.message}` : '');
}

function faultByFunction(actual, check) {
  if (check.prototype !== undefined && actual instanceof check) return undefined;
  if (isErrorClass(check)) return faultByClass(actual, check);
  const verdict = check.call({}, actual);
  if (verdict === true) return undefined;
  const name = check.name ? `"${check.name}" ` : '';
  const caught = isError(actual) ? `\n\nCaught error:\n\n${actual}` : '';
  return `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

function faultOf(actual, expected) {
  if (typeof expected === 'function') return faultByFunction(actual, expected);
  if (!isRegExp(expected)) return faultByProperties(actual, expected);
  if (matchesText(String(actual), expected)) return undefined;
  return `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${inspect(String(actual))}\n`;
}

function refuseAmbiguous(actual, text) {
  const isObject = typeof actual === 'object' && actual !== null;
  if ((isObject ? actual.message : actual) !== text) return;
  const message = `The "error/message" argument is ambiguous. The error ${isObject ? 'message ' : ''}"${text}" is identical to the message.`;
  throw codedError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', message);
}

function expectThrown(stackStartFn, actual, ...rest) {
  const isText = typeof rest[0] === 'string' && rest.length === 1;
  const [expected, message] = isText ? [undefined, rest[0]] : rest;
  if (isText) refuseAmbiguous(actual, message);
  if (expected !== undefined && expected !== null && Object(expected) !== expected) {
    const kinds = 'of type function or an instance of Error, RegExp, or Object';
    throw invalidArgType('error', kinds, expected);
  }
  const operator = stackStartFn.name;
  if (actual === NOTHING) {
    const what = operator === 'rejects' ? 'rejection' : 'exception';
    const name = expected?.name ? ` (${expected.name})` : '';
    const text = `Missing expected ${what}${name}${message ? `: ${message}` : '.'}`;
    fail({ actual: undefined, expected, operator, message: text, stackStartFn });
  }
  const generated = expected ? faultOf(actual, expected) : undefined;
  if (generated !== undefined)
    fail({ actual, expected, operator, message, generated, stackStartFn });
}

function isUnwanted(actual, type) {
  if (isRegExp(type)) return matchesText(String(actual), type);
  if (typeof type !== 'function') {
    throw invalidArgType('expected', 'of type function or an instance of RegExp', type);
  }
  if (type.prototype !== undefined && actual instanceof type) return true;
  return !isErrorClass(type) && type.call({}, actual) === true;
}

function expectNothing(stackStartFn, actual, ...rest) {
  if (actual === NOTHING) return;
  const [expected, message] = typeof rest[0] === 'string' ? [undefined, rest[0]] : rest;
  if (expected && !isUnwanted(actual, expected)) throw actual;
  const operator = stackStartFn.name;
  const what = operator === 'doesNotReject' ? 'rejection' : 'exception';
  const text = `Got unwanted ${what}${message ? `: ${message}` : '.'}\nActual message: "${actual?.message}"`;
  fail({ actual, expected, operator, message: text, stackStartFn });
}

function throws(fn, ...rest) {
  expectThrown(throws, thrownBy(fn), ...rest);
}

function doesNotThrow(fn, ...rest) {
  expectNothing(doesNotThrow, thrownBy(fn), ...rest);
}

async function rejects(source, ...rest) {
  expectThrown(rejects, await rejectionOf(source), ...rest);
}

async function doesNotReject(source, ...rest) {
  expectNothing(doesNotReject, await rejectionOf(source), ...rest);
}

module.exports = { throws, doesNotThrow, rejects, doesNotReject };
