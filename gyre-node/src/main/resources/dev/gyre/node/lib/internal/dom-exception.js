'use strict';

/** The numbers that the web gave its errors before it used names alone. */
const LEGACY_CODES = new Map([
  ['InvalidCharacterError', 5],
  ['NotFoundError', 8],
  ['NotSupportedError', 9],
  ['InvalidStateError', 11],
  ['SyntaxError', 12],
  ['NetworkError', 19],
  ['AbortError', 20],
  ['TimeoutError', 23],
  ['DataCloneError', 25],
]);

module.exports = class DOMException extends Error {
  constructor(message = '', options = 'Error') {
    const isNamed = typeof options !== 'object' || options === null;
    super(message, isNamed ? undefined : options);
    const name = `${isNamed ? options : (options.name ?? 'Error')}`;
    Object.defineProperty(this, 'name', { value: name, configurable: true });
    Error.captureStackTrace(this, new.target);
  }

  get code() {
    return LEGACY_CODES.get(this.name) ?? 0;
  }
};
