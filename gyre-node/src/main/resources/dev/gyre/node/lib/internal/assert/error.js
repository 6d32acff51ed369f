'use strict';

const { validateObject } = require('internal/validate');

function abbreviated(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n');
  if (lines.length > 10) return `${lines.slice(0, 10).join('\n')}\n...`;
  // Node drops the start and not the end, and programs see what it shows.
  return value.length > 512 ? `${value.slice(512)}...` : value;
}

class AssertionError extends Error {
  constructor(options) {
    validateObject(options, 'options');
    const { actual, expected, operator, stackStartFn, diff = 'simple' } = options;
    const message =
      options.message === undefined || options.message === null
        ? undefined
        : String(options.message);
    super(
      require('internal/assert/messages').messageFor({ actual, expected, operator, message, diff }),
    );
    const named = (value) => ({ __proto__: null, value, writable: true, configurable: true });
    // The code shows in the stack, but is no part of the name.
    Object.defineProperty(this, 'name', named('AssertionError [ERR_ASSERTION]'));
    Error.captureStackTrace(this, stackStartFn ?? new.target);
    void this.stack;
    this.name = 'AssertionError';
    Object.assign(this, { generatedMessage: !message, code: 'ERR_ASSERTION' });
    Object.assign(this, { actual, expected, operator, diff });
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** The message has the values in full already. */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const { actual, expected } = this;
    Object.assign(this, { actual: abbreviated(actual), expected: abbreviated(expected) });
    try {
      return inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}

/** Throws `message` itself if it is an error. `generated` stands in when there is none. */
function fail({ generated, ...failure }) {
  const { message } = failure;
  if (message instanceof Error || binding('inspect').kindOf(message) === 'Error') throw message;
  const isGenerated = generated !== undefined && !message;
  const error = new AssertionError(isGenerated ? { ...failure, message: generated } : failure);
  error.generatedMessage ||= isGenerated;
  throw error;
}

module.exports = { AssertionError, fail };
