// Atomics.wait, waitAsync and notify. They replace the engine's, whose wait cannot be stopped and
// whose waitAsync knows no event loop.
'use strict';

const { typedArrayName } = require('internal/buffer/checks');

const native = binding('atomics');
const timers = () => require('timers');
const { kindOf } = binding('inspect');
const { load } = Atomics;

const MAX_DELAY = 2 ** 31 - 1;

const isShared = (array) => kindOf(array.buffer) === 'SharedArrayBuffer';

function requireWaitable(array) {
  const name = typedArrayName.call(array);
  if (name !== 'Int32Array' && name !== 'BigInt64Array') {
    const shown = Object.prototype.toString.call(array);
    throw new TypeError(`${shown} is not an int32 or BigInt64 typed array.`);
  }
}

/** The element's index and its offset in the memory. */
function locate(array, given) {
  const index = Math.trunc(+given) || 0;
  if (index < 0 || index >= array.length) throw new RangeError('Invalid atomic access index');
  return [index, array.byteOffset + index * array.BYTES_PER_ELEMENT];
}

/** Returns the outcome, or else the enlisted waiter and how long it is to wait. */
function begin(array, position, value, timeout, onWoken) {
  requireWaitable(array);
  if (!isShared(array)) {
    throw new TypeError(`${Object.prototype.toString.call(array)} is not a shared typed array.`);
  }
  const [index, offset] = locate(array, position);
  const expected = array.BYTES_PER_ELEMENT === 4 ? value | 0 : BigInt.asIntN(64, value);
  const millis = Math.max(+timeout, 0);
  if (load(array, index) !== expected) return 'not-equal';
  if (millis === 0) return 'timed-out';
  const waiter = native.enlist(array.buffer, offset, onWoken);
  if (load(array, index) !== expected && !native.wasWoken(waiter)) return 'not-equal';
  return { waiter, millis: Number.isNaN(millis) ? Infinity : millis };
}

const outcomeOf = (waiter) => (native.wasWoken(waiter) ? 'ok' : 'timed-out');

exports.wait = function wait(array, index, value, timeout) {
  const begun = begin(array, index, value, timeout);
  if (typeof begun === 'string') return begun;
  native.block(begun.waiter, begun.millis);
  return outcomeOf(begun.waiter);
};

/** As in Node, waiting keeps no thread alive. */
exports.waitAsync = function waitAsync(array, index, value, timeout) {
  const { promise, resolve } = Promise.withResolvers();
  const begun = begin(array, index, value, timeout, finish);
  if (typeof begun === 'string') return { async: false, value: begun };
  const timer = begun.millis > MAX_DELAY ? null : timers().setTimeout(finish, begun.millis).unref();
  function finish() {
    timer?.close();
    resolve(outcomeOf(begun.waiter));
  }
  return { async: true, value: promise };
};

exports.notify = function notify(array, index, count) {
  requireWaitable(array);
  const [, offset] = locate(array, index);
  const limit = count === undefined ? Infinity : +count;
  return isShared(array) ? native.notify(array.buffer, offset, limit) : 0;
};
