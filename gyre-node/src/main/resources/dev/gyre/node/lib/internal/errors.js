// Errors with Node's codes. Each function returns the error, for the caller to throw.
'use strict';

const inspect = (value, options) => require('util').inspect(value, options);

/** The code also shows in the stack and in String(error), but is no part of the name. */
function codedError(Type, code, message, maker = codedError) {
  const error = new Type(message);
  const hidden = { writable: true, configurable: true };
  Object.defineProperty(error, 'name', { value: `${Type.name} [${code}]`, ...hidden });
  Error.captureStackTrace(error, maker);
  void error.stack;
  delete error.name;
  Object.defineProperty(error, 'toString', {
    value() {
      return `${this.name} [${code}]: ${this.message}`;
    },
    ...hidden,
  });
  error.code = code;
  return error;
}

function abbreviate(text, limit, kept = limit) {
  return text.length > limit ? `${text.slice(0, kept)}...` : text;
}

function describe(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const name = value.constructor?.name;
    return name ? `an instance of ${name}` : inspect(value, { depth: -1 });
  }
  const shown = typeof value === 'string' ? abbreviate(value, 28, 25) : value;
  return `type ${typeof value} (${inspect(shown)})`;
}

const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/** `expected` is a phrase, such as 'of type string' or 'an instance of Buffer'. */
function invalidArgType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const message = `The ${subject} must be ${expected}. Received ${describe(actual)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message, invalidArgType);
}

function invalidArgValue(name, value, reason = 'is invalid') {
  const received = abbreviate(inspect(value), 128);
  const message = `The ${roleOf(name)} '${name}' ${reason}. Received ${received}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message, invalidArgValue);
}

function outOfRange(name, range, value) {
  const isWhole = Number.isInteger(value) || typeof value === 'bigint';
  const numericSeparator = isWhole && (value > 2 ** 32 || value < -(2 ** 32));
  const received = inspect(value, { numericSeparator });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message, outOfRange);
}

function missingArgs(...names) {
  const quoted = names.map((name) => `"${name}"`);
  const list =
    names.length > 2
      ? `${quoted.slice(0, -1).join(', ')}, and ${quoted.at(-1)}`
      : quoted.join(' and ');
  const message = `The ${list} argument${names.length > 1 ? 's' : ''} must be specified`;
  return codedError(TypeError, 'ERR_MISSING_ARGS', message, missingArgs);
}

function unsupported(feature) {
  return codedError(Error, 'ERR_GYRE_UNSUPPORTED', `Gyre does not support ${feature}`);
}

/** Gives `target` a function for each name, which throws to say that it is not supported. */
function defineUnsupported(target, prefix, names) {
  for (const name of names) {
    target[name] = function () {
      throw unsupported(`${prefix}.${name}`);
    };
    Object.defineProperty(target[name], 'name', { value: name });
  }
}

const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

module.exports = {
  codedError,
  connectionReset,
  defineUnsupported,
  describe,
  invalidArgType,
  invalidArgValue,
  missingArgs,
  outOfRange,
  unsupported,
};
