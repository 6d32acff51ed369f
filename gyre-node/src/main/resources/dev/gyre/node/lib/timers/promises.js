'use strict';

const timers = require('timers');
const { validateBoolean, validateNumber, validateObject } = require('internal/validate');

const abort = () => require('internal/abort');

/** Starts a timer as `options` ask, and returns what stops it. `fail` hears of an abort. */
function start(schedule, options, fail) {
  validateObject(options, 'options');
  const { signal, ref = true } = options;
  if (signal !== undefined) abort().requireSignal(signal, 'options.signal');
  validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw new (abort().AbortError)(signal);
  const timer = schedule();
  if (!ref) timer.unref();
  const subscription =
    signal &&
    abort().addAbortListener(signal, () => {
      timer[Symbol.dispose]();
      fail(new (abort().AbortError)(signal));
    });
  return function stop() {
    timer[Symbol.dispose]();
    subscription?.[Symbol.dispose]();
  };
}

function after(schedule, value, options) {
  return new Promise((resolve, reject) => {
    const stop = start(() => schedule(done), options, reject);
    function done() {
      stop();
      resolve(value);
    }
  });
}

function checked(delay) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  return delay;
}

exports.setTimeout = function setTimeout(delay, value, options = {}) {
  return after((done) => timers.setTimeout(done, checked(delay)), value, options);
};

exports.setImmediate = function setImmediate(value, options = {}) {
  return after(timers.setImmediate, value, options);
};

/** Ticks that pass while the consumer is busy are yielded later, even after an abort. */
exports.setInterval = async function* setInterval(delay, value, options = {}) {
  let owed = 0;
  let failure;
  let wake;
  function tick() {
    owed++;
    wake?.();
  }
  function fail(error) {
    failure = error;
    wake?.();
  }
  const stop = start(() => timers.setInterval(tick, checked(delay)), options, fail);
  try {
    while (owed > 0 || failure === undefined) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw failure;
  } finally {
    stop();
  }
};

class Scheduler {
  constructor() {
    throw require('internal/webidl').illegalConstructor();
  }

  wait(delay, options) {
    requireScheduler(this);
    return exports.setTimeout(delay, undefined, options);
  }

  yield() {
    requireScheduler(this);
    return exports.setImmediate();
  }
}

function requireScheduler(value) {
  if (!(value instanceof Scheduler)) throw require('internal/webidl').invalidThis('Scheduler');
}

exports.scheduler = Object.create(Scheduler.prototype);
