// Which asynchronous resource is running, and the hooks that hear of each step in its life.
'use strict';

const STEPS = ['init', 'before', 'after', 'destroy', 'promiseResolve'];

/** Replaced, never changed, so that a hook may enable or disable another. */
const hooks = Object.fromEntries(STEPS.map((step) => [step, []]));

const running = [{ id: 1, trigger: 0, resource: {} }];
let lastId = 1;
let destroyed = [];

const collected = new FinalizationRegistry(destroy);

/** A hook that throws leaves every hook's view of the program wrong, so the program ends. */
function emit(step, ...args) {
  try {
    for (const hook of hooks[step]) hook[step](...args);
  } catch (error) {
    const shown =
      typeof error?.stack === 'string' ? error : new Error(require('util').inspect(error));
    process._rawDebug(shown.stack);
    process.exit(1);
  }
}

function setEnabled(hook, isEnabled) {
  for (const step of STEPS) {
    const others = hooks[step].filter((other) => other !== hook);
    hooks[step] = isEnabled && hook[step] ? [...others, hook] : others;
  }
}

/** Returns the scope in which the resource's callbacks run. */
function create(type, resource, trigger = current().id) {
  const scope = { id: ++lastId, trigger, resource };
  if (hooks.init.length > 0) emit('init', scope.id, type, trigger, resource);
  return scope;
}

const current = () => running.at(-1);

function enter(scope) {
  running.push(scope);
  if (hooks.before.length > 0) emit('before', scope.id);
}

function leave(scope) {
  const depth = running.lastIndexOf(scope);
  if (depth < 0) return;
  if (hooks.after.length > 0) emit('after', scope.id);
  running.length = depth;
}

function runIn(scope, fn, self, args) {
  enter(scope);
  try {
    return Reflect.apply(fn, self, args);
  } finally {
    leave(scope);
  }
}

/** Destructions are reported together, later, and keep no program alive. */
function destroy(id) {
  if (hooks.destroy.length === 0 || destroyed.push(id) > 1) return;
  const loop = require('internal/async/sources').untrackedTimers;
  loop.unrefImmediate(loop.setImmediate(reportDestroyed));
  process.off('beforeExit', reportDestroyed).once('beforeExit', reportDestroyed);
}

function reportDestroyed() {
  // The list may grow meanwhile.
  for (const id of destroyed) emit('destroy', id);
  destroyed = [];
}

function finish(scope) {
  if (scope.isFinished) return;
  scope.isFinished = true;
  collected.unregister(scope);
  destroy(scope.id);
}

function finishWhenCollected(scope, target = scope.resource) {
  if (hooks.destroy.length > 0) collected.register(target, scope.id, scope);
}

module.exports = {
  STEPS,
  create,
  current,
  emit,
  enter,
  finish,
  finishWhenCollected,
  isHeard: () => STEPS.some((step) => hooks[step].length > 0),
  leave,
  runIn,
  setEnabled,
};
