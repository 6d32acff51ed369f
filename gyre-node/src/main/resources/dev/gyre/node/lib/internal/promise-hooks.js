// v8.promiseHooks. The engine reports nothing until the first hook is added.
'use strict';

const { invalidArgType } = require('internal/errors');

/** In the order of the engine's numbers for them. */
const STEPS = ['init', 'settled', 'before', 'after'];

const hooks = STEPS.map(() => []);
let isWatching = false;

function dispatch(step, promise, parent) {
  for (const { hook } of hooks[step]) {
    try {
      if (STEPS[step] === 'init') hook(promise, parent);
      else hook(promise);
    } catch (error) {
      require('internal/lifecycle').uncaught(error);
    }
  }
}

function add(name, hook) {
  // An async hook would make a promise, and so call itself for ever.
  if (typeof hook !== 'function' || hook[Symbol.toStringTag]?.startsWith('Async')) {
    throw invalidArgType(`${name}Hook`, 'of type function', hook);
  }
  if (!isWatching) binding('context').watchPromises(dispatch);
  isWatching = true;
  const step = STEPS.indexOf(name);
  const entry = { hook };
  hooks[step] = [...hooks[step], entry];
  return function stop() {
    hooks[step] = hooks[step].filter((other) => other !== entry);
  };
}

module.exports = {
  createHook(callbacks = {}) {
    const stops = STEPS.filter((name) => callbacks[name]).map((name) => add(name, callbacks[name]));
    return () => stops.forEach((stop) => stop());
  },
  onInit: (hook) => add('init', hook),
  onBefore: (hook) => add('before', hook),
  onAfter: (hook) => add('after', hook),
  onSettled: (hook) => add('settled', hook),
};
