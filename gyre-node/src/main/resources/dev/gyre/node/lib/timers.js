// Node's shape for the loop's own timers and immediates.
'use strict';

const { defineLazy } = require('internal/lazy');
const { validateFunction } = require('internal/validate');

const loop = binding('timers');

const MAX_DELAY = 2 ** 31 - 1;

/** Only timers that a program has turned into a number, and only while they can fire. */
const timeoutsById = new Map();
let lastId = 0;

const explained = (problem) => `${problem}\nTimeout duration was set to 1.`;

function delayOf(value) {
  const delay = value === undefined ? 1 : value * 1;
  if (delay >= 1 && delay <= MAX_DELAY) return delay;
  if (delay > MAX_DELAY) {
    process.emitWarning(
      explained(`${delay} does not fit into a 32-bit signed integer.`),
      'TimeoutOverflowWarning',
    );
  } else if (delay < 0) {
    require('internal/warn-once').warnOnce(
      explained(`${delay} is a negative number.`),
      'TimeoutNegativeWarning',
    );
  } else if (Number.isNaN(delay)) {
    require('internal/warn-once').warnOnce(
      explained(`${delay} is not a number.`),
      'TimeoutNaNWarning',
    );
  }
  return 1;
}

class Timeout {
  #timer;
  #referenced = true;
  #cleared = false;
  #refreshed = false;
  #id;

  constructor(callback, delay, args, repeats) {
    validateFunction(callback, 'callback');
    this._idleTimeout = delayOf(delay);
    this._onTimeout = callback;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    const arm = repeats ? loop.setInterval : loop.setTimeout;
    this.#timer = arm(() => this.#fire(args, repeats), this._idleTimeout, this);
  }

  #fire(args, repeats) {
    this.#refreshed = false;
    try {
      if (this._onTimeout) Reflect.apply(this._onTimeout, this, args);
    } finally {
      if (!repeats && !this.#refreshed) this.#retire();
    }
  }

  #retire() {
    this._destroyed = true;
    timeoutsById.delete(this.#id);
  }

  ref() {
    if (!(#timer in this)) return this;
    this.#referenced = true;
    loop.refTimeout(this.#timer);
    return this;
  }

  unref() {
    if (!(#timer in this)) return this;
    this.#referenced = false;
    loop.unrefTimeout(this.#timer);
    return this;
  }

  hasRef() {
    return this.#referenced;
  }

  refresh() {
    if (this.#cleared) return this;
    this.#refreshed = true;
    this._destroyed = false;
    if (this.#id !== undefined) timeoutsById.set(this.#id, this);
    loop.refreshTimeout(this.#timer);
    return this;
  }

  close() {
    this.#cleared = true;
    this._idleTimeout = -1;
    this._onTimeout = null;
    this.#retire();
    loop.clearTimeout(this.#timer, this);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    this.#id ??= ++lastId;
    if (!this._destroyed) timeoutsById.set(this.#id, this);
    return this.#id;
  }
}

class Immediate {
  #immediate;

  constructor(callback, args) {
    validateFunction(callback, 'callback');
    this._destroyed = false;
    this.#immediate = loop.setImmediate(() => {
      this._destroyed = true;
      Reflect.apply(callback, this, args);
    }, this);
  }

  ref() {
    loop.refImmediate(this.#immediate);
    return this;
  }

  unref() {
    loop.unrefImmediate(this.#immediate);
    return this;
  }

  hasRef() {
    return loop.immediateHasRef(this.#immediate);
  }

  [Symbol.dispose]() {
    this._destroyed = true;
    loop.clearImmediate(this.#immediate, this);
  }
}

exports.setTimeout = function setTimeout(callback, delay, ...args) {
  return new Timeout(callback, delay, args, false);
};

exports.setInterval = function setInterval(callback, delay, ...args) {
  return new Timeout(callback, delay, args, true);
};

exports.setImmediate = function setImmediate(callback, ...args) {
  return new Immediate(callback, args);
};

exports.clearTimeout = function clearTimeout(timeout) {
  if (timeout instanceof Timeout) timeout.close();
  else if (typeof timeout === 'number' || typeof timeout === 'string') {
    timeoutsById.get(Number(timeout))?.close();
  }
};

exports.clearInterval = function clearInterval(interval) {
  exports.clearTimeout(interval);
};

exports.clearImmediate = function clearImmediate(immediate) {
  if (immediate instanceof Immediate) immediate[Symbol.dispose]();
};

for (const name of ['setTimeout', 'setImmediate']) {
  const promisified = Symbol.for('nodejs.util.promisify.custom');
  defineLazy(exports[name], promisified, () => require('timers/promises')[name]);
}
defineLazy(exports, 'promises', () => require('timers/promises'));
