// SHARE_ENV. Each thread's process.env stays an object of its own, and is brought up to date
// whenever it is used.
'use strict';

const { variables, traps } = require('internal/process').environment;

const native = binding('workers');

let shared;
let version = -1;

function refresh() {
  const latest = native.envSince(shared, version);
  if (latest === undefined) return;
  for (const name of Object.keys(variables)) delete variables[name];
  Object.assign(variables, latest[1]);
  version = latest[0];
}

const valueOf = (name) => (Object.hasOwn(variables, name) ? variables[name] : undefined);

/** Makes this thread's environment that one. */
exports.join = function join(environment) {
  shared = environment;
  for (const name of ['get', 'has', 'ownKeys', 'getOwnPropertyDescriptor']) {
    traps[name] = (...args) => {
      refresh();
      return Reflect[name](...args);
    };
  }
  for (const name of ['set', 'defineProperty', 'deleteProperty']) {
    const change = traps[name] ?? Reflect[name];
    traps[name] = (target, key, value) => {
      const isDone = change(target, key, value);
      if (typeof key === 'string') native.setEnv(shared, key, valueOf(key));
      return isDone;
    };
  }
};

/** This thread's environment, for a worker to join. */
exports.share = function share() {
  if (shared === undefined) exports.join(native.shareEnv(Object.entries(variables).flat()));
  return shared;
};
