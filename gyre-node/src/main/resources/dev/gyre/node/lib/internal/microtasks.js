'use strict';

const { validateFunction } = require('internal/validate');

const context = binding('context');
const loop = binding('timers');

exports.nextTick = function nextTick(callback, ...args) {
  validateFunction(callback, 'callback');
  if (!process._exiting) loop.nextTick(() => callback(...args));
};

exports.queueMicrotask = function queueMicrotask(callback) {
  validateFunction(callback, 'callback');
  const frame = context.current();
  loop.enqueueJob(() => {
    const outer = context.swap(frame);
    // If the job itself threw, the engine would discard those behind it.
    try {
      callback();
    } catch (error) {
      require('internal/lifecycle').uncaught(error);
    } finally {
      context.swap(outer);
    }
  });
};
