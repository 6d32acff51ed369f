// mock.timers: timers and a Date whose time moves only when a test says so.
'use strict';

const timers = require('timers');
const promises = require('timers/promises');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');

const APIS = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait'];
const MAX_DELAY = 2 ** 31 - 1;
const RealDate = Date;

const invalidState = (message) =>
  codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${message}`);

function aborted(signal) {
  const error = new Error('The operation was aborted', { cause: signal.reason });
  return Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' });
}

function checkTime(time, name) {
  if (typeof time !== 'number') throw invalidArgType(name, 'of type number', time);
  if (!(time >= 0)) throw invalidArgValue(name, time, 'must be a positive integer');
  return time;
}

class Timer {
  #isRef = true;

  constructor(clock, facts) {
    Object.assign(this, facts);
    this.refresh = () => (clock.start(this), this);
    this.close = this[Symbol.dispose] = () => (clock.stop(this), this);
  }

  hasRef() {
    return this.#isRef;
  }

  ref() {
    this.#isRef = true;
    return this;
  }

  unref() {
    this.#isRef = false;
    return this;
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

class Clock {
  #lastId = 0;

  /** By id, in the order of starting. */
  pending = new Map();

  constructor(now) {
    this.now = now;
  }

  add(kind, callback, given, args) {
    // An immediate goes before every timer that is due.
    const delay =
      kind === 'Immediate'
        ? -1
        : given > MAX_DELAY
          ? 1
          : Math.max(Number(given) || 0, kind === 'Interval' ? 1 : 0);
    return this.start(
      new Timer(this, { id: ++this.#lastId, repeats: kind === 'Interval', callback, delay, args }),
    );
  }

  start(timer) {
    this.stop(timer);
    timer.due = this.now + timer.delay;
    this.pending.set(timer.id, timer);
    return timer;
  }

  stop(timer) {
    this.pending.delete(timer?.id ?? Number(timer));
  }

  advanceTo(time) {
    for (
      let next;
      (next = this.pending.values().reduce((a, b) => (a?.due <= b.due ? a : b), undefined))?.due <=
      time;
    ) {
      this.now = Math.max(this.now, next.due);
      if (next.repeats) this.start(next);
      else this.stop(next);
      next.callback(...next.args);
    }
    this.now = Math.max(this.now, time);
  }

  promise(kind, delay, value, { signal } = {}) {
    return new Promise((resolve, reject) => {
      if (signal !== undefined) require('internal/abort').requireSignal(signal, 'options.signal');
      if (signal?.aborted) throw aborted(signal);
      const abort = () => (this.stop(timer), reject(aborted(signal)));
      const timer = this.add(
        kind,
        () => (signal?.removeEventListener('abort', abort), resolve(value)),
        delay,
        [],
      );
      signal?.addEventListener('abort', abort);
    });
  }

  async *ticks(delay, value, { signal } = {}) {
    let owed = 0;
    let wake;
    const timer = this.add('Interval', () => (owed++, wake?.()), delay, []);
    const abort = () => wake?.();
    signal?.addEventListener('abort', abort);
    try {
      while (!signal?.aborted) {
        if (owed === 0) await new Promise((resolve) => (wake = resolve));
        for (; owed > 0; owed--) yield value;
      }
      throw aborted(signal);
    } finally {
      this.stop(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  dateClass() {
    const now = () => this.now;
    const own = { __proto__: null, now, isMock: true, toString: () => `${RealDate}` };
    return new Proxy(RealDate, {
      apply: () => new RealDate(now()).toString(),
      construct: (target, args, newTarget) =>
        Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
      get: (target, key) => own[key] ?? target[key],
    });
  }
}

module.exports = class MockTimers {
  #clock;
  #undo = [];

  enable({ apis = APIS, now = 0 } = {}) {
    if (this.#clock) throw invalidState('MockTimers is already enabled!');
    if (!Array.isArray(apis)) throw invalidArgType('options.apis', 'an instance of Array', apis);
    const unknown = apis.find((name) => !APIS.includes(name));
    if (unknown !== undefined)
      throw invalidArgValue('options.apis', unknown, `option ${unknown} is not supported`);
    if (apis.includes('Date') && Date.isMock) throw invalidState('Date is already being mocked!');
    this.#clock = new Clock(checkTime(now instanceof RealDate ? now.getTime() : now, 'epoch'));
    for (const name of new Set(apis)) this.#install(name, this.#clock);
  }

  tick(millis = 1) {
    this.#enabled().advanceTo(this.#clock.now + checkTime(millis, 'time'));
  }

  /** It runs no timer. */
  setTime(time = 0) {
    this.#enabled().now = checkTime(time, 'time');
  }

  runAll() {
    const clock = this.#enabled();
    clock.advanceTo(
      clock.pending.values().reduce((latest, timer) => Math.max(latest, timer.due), clock.now),
    );
  }

  reset() {
    for (const undo of this.#undo.splice(0).reverse()) undo();
    this.#clock = undefined;
  }

  [Symbol.dispose]() {
    this.reset();
  }

  #install(name, clock) {
    if (name === 'Date') return this.#replace([globalThis], name, clock.dateClass());
    if (name === 'scheduler.wait') {
      return this.#replace([promises.scheduler], 'wait', (delay, options) =>
        clock.promise('Timeout', delay, undefined, options),
      );
    }
    const kind = name.slice('set'.length);
    const withDelay = (callback, delay, ...args) => clock.add(kind, callback, delay, args);
    const realClear = timers[`clear${kind}`];
    const promised = {
      Timeout: (...args) => clock.promise(kind, ...args),
      Immediate: (...args) => clock.promise(kind, 0, ...args),
      Interval: (...args) => clock.ticks(...args),
    }[kind];
    this.#replace(
      [globalThis, timers],
      name,
      kind === 'Immediate' ? (callback, ...args) => withDelay(callback, 0, ...args) : withDelay,
    );
    this.#replace([globalThis, timers], `clear${kind}`, (timer) =>
      typeof timer === 'object' && !(timer instanceof Timer) ? realClear(timer) : clock.stop(timer),
    );
    return this.#replace([promises], name, promised);
  }

  #replace(holders, name, value) {
    // Each is read first, so that a lazy global does not settle on the mock.
    for (const [holder, real] of holders.map((one) => [one, one[name]])) {
      this.#undo.push(() => (holder[name] = real));
      holder[name] = value;
    }
  }

  #enabled() {
    if (this.#clock) return this.#clock;
    throw invalidState('You should enable MockTimers first by calling the .enable function');
  }
};
