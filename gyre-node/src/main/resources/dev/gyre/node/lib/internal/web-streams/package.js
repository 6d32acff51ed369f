// The classes of the Streams standard, from the web-streams-polyfill package.
'use strict';

const FILE = 'web-streams-polyfill/3.3.3/dist/ponyfill.es2018.js';

/** Node's codes for the package's errors, by their messages. The first match counts. */
const CODES = [
  [/can only be used on a/, 'ERR_INVALID_THIS'],
  [/^Illegal constructor/, 'ERR_ILLEGAL_CONSTRUCTOR'],
  [/is not iterable/, 'ERR_ARG_NOT_ITERABLE'],
  [/is required in/, 'ERR_MISSING_OPTION'],
  [/enumeration|must be greater|Cannot construct/, 'ERR_INVALID_ARG_VALUE'],
  [/is not an? |must be an? |array buffer views/, 'ERR_INVALID_ARG_TYPE'],
];

const typeErrorCode = (message) =>
  CODES.find(([pattern]) => pattern.test(message))?.[1] ?? 'ERR_INVALID_STATE';

/** Stands in for an error class within the package. */
const coded = (Type, codeOf) =>
  function StreamError(message) {
    return require('internal/errors').codedError(Type, codeOf(message), message, StreamError);
  };

binding('builtins').compileWebjarWith(FILE, 'exports, module, TypeError, RangeError')(
  exports,
  module,
  coded(TypeError, typeErrorCode),
  coded(RangeError, () => 'ERR_INVALID_ARG_VALUE'),
);
