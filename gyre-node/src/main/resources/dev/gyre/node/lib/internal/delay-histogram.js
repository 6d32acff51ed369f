// What monitorEventLoopDelay returns. Its values are nanoseconds.
'use strict';

const { validateNumber } = require('internal/validate');

module.exports = class ELDHistogram {
  #monitor;

  constructor(monitor) {
    this.#monitor = monitor;
  }

  enable() {
    return this.#monitor.enable();
  }

  disable() {
    return this.#monitor.disable();
  }

  [Symbol.dispose]() {
    this.disable();
  }

  reset() {
    this.#monitor.reset();
  }

  get count() {
    return this.#monitor.count();
  }

  get min() {
    return this.#monitor.min();
  }

  get max() {
    return this.#monitor.max();
  }

  get mean() {
    return this.#monitor.mean();
  }

  get stddev() {
    return this.#monitor.stddev();
  }

  // The histogram grows to fit any value.
  get exceeds() {
    return 0;
  }

  get percentiles() {
    return new Map(this.#monitor.percentiles());
  }

  get countBigInt() {
    return BigInt(this.count);
  }

  get minBigInt() {
    return BigInt(this.min);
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
      throw require('internal/errors').outOfRange('percentile', '> 0 && <= 100', percent);
    }
    return this.#monitor.percentile(percent);
  }

  percentileBigInt(percent) {
    return BigInt(this.percentile(percent));
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    const percentiles = Object.fromEntries(this.percentiles);
    return { count, min, max, mean, exceeds, stddev, percentiles };
  }
};
