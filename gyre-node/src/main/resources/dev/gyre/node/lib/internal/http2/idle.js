// The 'timeout' event of a session or a stream.
'use strict';

const { setTimeout } = require('timers');
const { outOfRange } = require('internal/errors');
const { validateFunction, validateNumber } = require('internal/validate');

const MAX_DELAY = 2 ** 31 - 1;

class IdleTimer {
  #timer;

  constructor(emitter) {
    this.emitter = emitter;
  }

  set(millis, callback) {
    const { emitter } = this;
    if (emitter.destroyed) return;
    validateNumber(millis, 'msecs');
    if (!(millis >= 0 && Number.isFinite(millis))) {
      throw outOfRange('msecs', 'a non-negative finite number', millis);
    }
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.stop();
    emitter.timeout = millis;
    if (millis > 0) {
      this.#timer = setTimeout(() => emitter.emit('timeout'), Math.min(millis, MAX_DELAY)).unref();
    }
    if (callback) emitter[millis > 0 ? 'once' : 'off']('timeout', callback);
  }

  touch() {
    this.#timer?.refresh();
  }

  stop() {
    this.#timer?.close();
    this.#timer = undefined;
  }
}

module.exports = { IdleTimer };
