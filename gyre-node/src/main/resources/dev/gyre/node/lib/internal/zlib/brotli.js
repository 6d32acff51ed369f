// Brotli's options.
'use strict';

const { codedError, invalidArgType, unsupported } = require('internal/errors');
const constants = require('internal/zlib/constants');

const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/** The mode, the quality and the window. The other parameters only tune, and are not passed on. */
exports.parametersOf = function parametersOf({ params, dictionary }) {
  if (dictionary !== undefined) throw unsupported('a dictionary for Brotli');
  const chosen = [0, constants.BROTLI_DEFAULT_QUALITY, constants.BROTLI_DEFAULT_WINDOW];
  for (const [key, value] of Object.entries(params ?? {})) {
    if (!/^\d$/.test(key) || key > constants.BROTLI_PARAM_NDIRECT) {
      const message = `${key} is not a valid Brotli parameter`;
      throw codedError(RangeError, 'ERR_BROTLI_INVALID_PARAM', message);
    }
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw invalidArgType('options.params[key]', 'of type number', value);
    }
    chosen[key] = value >>> 0;
  }
  if (chosen[constants.BROTLI_PARAM_LARGE_WINDOW]) throw unsupported('BROTLI_PARAM_LARGE_WINDOW');
  const [mode, quality, window] = chosen;
  return [
    clamp(mode, 0, constants.BROTLI_MODE_FONT),
    clamp(quality, 0, constants.BROTLI_MAX_QUALITY),
    clamp(window, constants.BROTLI_MIN_WINDOW_BITS, constants.BROTLI_MAX_WINDOW_BITS),
  ];
};
