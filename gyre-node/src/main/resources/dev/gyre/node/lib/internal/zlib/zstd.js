// Zstandard's options and errors.
'use strict';

const { codedError, invalidArgType } = require('internal/errors');
const constants = require('internal/zlib/constants');
const { validateInteger } = require('internal/validate');

const named = (prefix) => Object.entries(constants).filter(([name]) => name.startsWith(prefix));

exports.open = function open(compresses, { params, pledgedSrcSize }, dictionary) {
  const known = named(compresses ? 'ZSTD_c_' : 'ZSTD_d_').map(([, id]) => `${id}`);
  const pairs = Object.entries(params ?? {});
  for (const [key, value] of pairs.toReversed()) {
    if (!known.includes(key)) {
      throw codedError(
        RangeError,
        'ERR_ZSTD_INVALID_PARAM',
        `${key} is not a valid zstd parameter`,
      );
    }
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw invalidArgType('options.params[key]', 'of type number', value);
    }
  }
  if (pledgedSrcSize !== undefined) validateInteger(pledgedSrcSize, 'options.pledgedSrcSize', 0);
  const numbers = Int32Array.from(pairs.flat());
  return binding('zlib').zstd(compresses, numbers, dictionary, pledgedSrcSize ?? -1);
};

exports.codeOf = (errno) => named('ZSTD_error_').find(([, number]) => number === errno)?.[0];
