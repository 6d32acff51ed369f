'use strict';

const { PerformanceEntry } = require('internal/performance/entries');
const timeline = require('internal/performance/timeline');
const { validateFunction, validateObject } = require('internal/validate');
const { CONSTRUCTING } = require('internal/webidl');

const { now } = binding('performance');

const NANOS_PER_MILLI = 1e6;

class PerformanceNodeEntry extends PerformanceEntry {
  #detail;

  constructor(name, type, start, duration, detail) {
    super(CONSTRUCTING, name, type, start, duration);
    this.#detail = detail;
    if (type === 'function') Object.assign(this, detail);
  }

  get detail() {
    return this.#detail;
  }
}

/** As internal/performance/spans describes it. */
exports.beginSpan = function beginSpan(type, name) {
  if (timeline.subscribers.size === 0) return undefined;
  const start = now();
  return (detail) =>
    timeline.announce(new PerformanceNodeEntry(name, type, start, now() - start, detail));
};

exports.PerformanceNodeEntry = PerformanceNodeEntry;

exports.timerify = function timerify(fn, options = {}) {
  validateFunction(fn, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined) {
    require('internal/performance/histogram').requireRecordable(histogram, 'options.histogram');
  }
  function timerified(...args) {
    const start = now();
    function report() {
      const duration = now() - start;
      histogram?.record(Math.max(1, Math.ceil(duration * NANOS_PER_MILLI)));
      timeline.announce(new PerformanceNodeEntry(fn.name, 'function', start, duration, args));
    }
    const result = new.target ? Reflect.construct(fn, args) : Reflect.apply(fn, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(report);
    report();
    return result;
  }
  return Object.defineProperties(timerified, {
    length: { value: fn.length, enumerable: true },
    name: { value: `timerified ${fn.name}`, enumerable: true },
  });
};
