// Makes resources of promises and of the callbacks that are handed to Java. It wraps the bindings
// when it is loaded, so a program that uses no hooks pays nothing.
'use strict';

const resources = require('internal/async/resources');

const loop = binding('timers');

exports.untrackedTimers = { ...loop };

/** For each binding, the type of a callback that is called once, such as a file call's. */
const REQUESTS = {
  crypto: 'CRYPTOREQUEST',
  dns: 'GETADDRINFOREQWRAP',
  fs: 'FSREQCALLBACK',
  keys: 'KEYGENREQUEST',
  resolver: 'QUERYWRAP',
};

/** The same for those of handles, which can be called many times. */
const HANDLES = {
  children: 'PROCESSWRAP',
  listeners: 'TCPSERVERWRAP',
  net: 'TCPWRAP',
  ports: 'MESSAGEPORT',
  udp: 'UDPWRAP',
  workers: 'WORKER',
  zlib: 'ZLIB',
};

/** The scopes of timers, by what the binding has returned for them. */
const timers = new WeakMap();

function scoped(callback, scope, isLast) {
  return (...args) => {
    try {
      return resources.runIn(scope, callback, undefined, args);
    } finally {
      if (isLast()) resources.finish(scope);
    }
  };
}

function trackCallbacks(name, type, isOnce) {
  const native = binding(name);
  for (const [key, original] of Object.entries(native)) {
    if (typeof original !== 'function') continue;
    native[key] = (...args) => {
      if (!resources.isHeard() || !args.some((arg) => typeof arg === 'function')) {
        return original(...args);
      }
      const scope = resources.create(type, {});
      resources.finishWhenCollected(scope);
      return original(
        ...args.map((arg) => (typeof arg === 'function' ? scoped(arg, scope, () => isOnce) : arg)),
      );
    };
  }
}

/** The binding takes a timer's object as its last argument only for this. */
function trackQueue(name, type) {
  const original = loop[name];
  loop[name] = (callback, ...rest) => {
    const resource = rest.at(-1) ?? {};
    const scope = resources.create(type, resource);
    const timer = original(
      scoped(callback, scope, () => resource._destroyed ?? true),
      ...rest,
    );
    if (rest.length > 0) timers.set(resource, scope);
    return timer;
  };
}

function trackClearing(name) {
  const original = loop[name];
  loop[name] = (timer, resource) => {
    original(timer);
    if (timers.has(resource)) resources.finish(timers.get(resource));
  };
}

trackQueue('nextTick', 'TickObject');
trackQueue('enqueueJob', 'Microtask');
trackQueue('setImmediate', 'Immediate');
trackQueue('setInterval', 'Timeout');
trackQueue('setTimeout', 'Timeout');
trackClearing('clearImmediate');
trackClearing('clearTimeout');

let isTrackingAll = false;

/** Promises are slower from here on, so this waits for the first hook. */
exports.trackAll = function trackAll() {
  if (isTrackingAll) return;
  isTrackingAll = true;
  for (const [name, type] of Object.entries(REQUESTS)) trackCallbacks(name, type, true);
  for (const [name, type] of Object.entries(HANDLES)) trackCallbacks(name, type, false);
  const scopes = new WeakMap();
  const ifKnown = (action) => (promise) => scopes.has(promise) && action(scopes.get(promise));
  require('internal/promise-hooks').createHook({
    init(promise, parent) {
      if (!resources.isHeard()) return;
      const scope = resources.create('PROMISE', promise, scopes.get(parent)?.id);
      scopes.set(promise, scope);
      resources.finishWhenCollected(scope);
    },
    before: ifKnown(resources.enter),
    after: ifKnown(resources.leave),
    settled: ifKnown(({ id }) => resources.emit('promiseResolve', id)),
  });
};
