// Histograms: those that a program fills, and that of the loop's delay in nanoseconds.
'use strict';

const { invalidArgType, outOfRange } = require('internal/errors');
const { validateInteger, validateNumber, validateObject } = require('internal/validate');
const { CONSTRUCTING, INSPECT, illegalConstructor } = require('internal/webidl');

const performance = binding('performance');

const LONG_MAX = 2n ** 63n - 1n;
const NANOS_PER_MILLI = 1e6;

let nativeOf;

/** Takes a number or a bigint. */
function wholeNumber(value, name, least) {
  if (typeof value !== 'bigint') validateInteger(value, name, least);
  else if (value < least || value > LONG_MAX)
    throw outOfRange(name, `>= ${least} && < 2 ** 63`, value);
  return Number(value);
}

class Histogram {
  #native;

  static {
    nativeOf = (histogram) => histogram.#native;
  }

  constructor(key, native) {
    if (key !== CONSTRUCTING) throw illegalConstructor();
    this.#native = native;
  }

  reset() {
    this.#native.reset();
  }

  get count() {
    return this.#native.count();
  }

  get min() {
    return this.#native.min();
  }

  get max() {
    return this.#native.max();
  }

  get mean() {
    return this.#native.mean();
  }

  get stddev() {
    return this.#native.stddev();
  }

  // Only a recordable histogram has a highest value.
  get exceeds() {
    return 0;
  }

  get percentiles() {
    return new Map(this.#native.percentiles());
  }

  get countBigInt() {
    return BigInt(this.count);
  }

  get minBigInt() {
    return this.count === 0 ? LONG_MAX : BigInt(this.min);
  }

  get maxBigInt() {
    return BigInt(this.max);
  }

  get exceedsBigInt() {
    return BigInt(this.exceeds);
  }

  get percentilesBigInt() {
    return new Map([...this.percentiles].map(([percent, value]) => [percent, BigInt(value)]));
  }

  percentile(percent) {
    validateNumber(percent, 'percentile');
    if (!(percent > 0 && percent <= 100)) {
      throw outOfRange('percentile', '> 0 && <= 100', percent);
    }
    return this.#native.percentile(percent);
  }

  percentileBigInt(percent) {
    return BigInt(this.percentile(percent));
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    const percentiles = Object.fromEntries(this.percentiles);
    return { count, min, max, mean, exceeds, stddev, percentiles };
  }

  [INSPECT](depth, options, inspect) {
    if (depth < 0) return this;
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    return `Histogram ${inspect({ min, max, mean, exceeds, stddev, count, percentiles }, options)}`;
  }

  [Symbol.for('gyre.clone')]() {
    throw require('internal/errors').unsupported('cloning a Histogram');
  }
}

class ELDHistogram extends Histogram {
  enable() {
    return nativeOf(this).enable();
  }

  disable() {
    return nativeOf(this).disable();
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

class RecordableHistogram extends Histogram {
  #highest;
  #exceeds = 0;
  #previous;

  constructor(key, native, highest) {
    super(key, native);
    this.#highest = highest;
  }

  get exceeds() {
    return this.#exceeds;
  }

  record(value) {
    const number = wholeNumber(value, 'val', 1);
    if (number > this.#highest) this.#exceeds++;
    else nativeOf(this).record(number);
  }

  recordDelta() {
    const now = performance.now();
    const delta = Math.round((now - this.#previous) * NANOS_PER_MILLI);
    if (delta > 0) this.record(delta);
    this.#previous = now;
  }

  add(other) {
    exports.requireRecordable(other, 'other');
    nativeOf(this).add(nativeOf(other).counts);
    this.#exceeds += other.exceeds;
  }

  reset() {
    super.reset();
    this.#exceeds = 0;
    this.#previous = undefined;
  }
}

exports.requireRecordable = function requireRecordable(value, name) {
  if (value instanceof RecordableHistogram) return;
  throw invalidArgType(name, 'an instance of RecordableHistogram', value);
};

exports.createHistogram = function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  const least = wholeNumber(lowest, 'options.lowest', 1);
  const most = wholeNumber(highest, 'options.highest', 2 * least);
  validateInteger(figures, 'options.figures', 1, 5);
  return new RecordableHistogram(CONSTRUCTING, performance.histogram(least, figures), most);
};

exports.monitorEventLoopDelay = function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(CONSTRUCTING, performance.monitorDelay(resolution));
};
