'use strict';

const timers = require('timers');
const { defineUnsupported, unsupported } = require('internal/errors');
const { validateBoolean, validateNumber, validateObject } = require('internal/validate');

function after(schedule, value, options) {
  return new Promise((resolve) => {
    validateObject(options, 'options');
    const { signal, ref = true } = options;
    if (signal !== undefined) throw unsupported('the signal option of timers/promises');
    validateBoolean(ref, 'options.ref');
    const timer = schedule(() => resolve(value));
    if (!ref) timer.unref();
  });
}

exports.setTimeout = function setTimeout(delay = 1, value = undefined, options = {}) {
  const schedule = (done) => {
    validateNumber(delay, 'delay');
    return timers.setTimeout(done, delay);
  };
  return after(schedule, value, options);
};

exports.setImmediate = function setImmediate(value, options = {}) {
  return after(timers.setImmediate, value, options);
};

exports.scheduler = {
  wait: (delay, options) => exports.setTimeout(delay, undefined, options),
  yield: () => exports.setImmediate(),
};

defineUnsupported(exports, 'timers/promises', ['setInterval']);
