// What an emitter does when something goes wrong.
'use strict';

const inspect = (value, options) => require('util').inspect(value, options);

/** The exception for an 'error' event that has no listener. */
exports.unhandled = function unhandled(context) {
  if (context instanceof Error) return context;
  const { codedError } = require('internal/errors');
  let shown;
  try {
    shown = inspect(context);
  } catch {
    shown = context;
  }
  const error = codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`);
  return Object.assign(error, { context });
};

function warn(kind, remedy, source, limit, details) {
  const warning = new Error(
    `Possible ${kind} memory leak detected. ${details.count} ${String(details.type)} listeners ` +
      `added to ${inspect(source, { depth: -1 })}. MaxListeners is ${limit}. ` +
      `Use ${remedy}.setMaxListeners() to increase limit`,
  );
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning' }, details));
}

exports.warnOfLeak = (emitter, type, count, limit) =>
  warn('EventEmitter', 'emitter', emitter, limit, { emitter, type, count });

exports.warnOfTargetLeak = (target, type, count, limit) =>
  warn('EventTarget', 'events', target, limit, { target, type, count });

/** Hands the rejection of a listener's `result` to the emitter, whose `flag` asked for that. */
exports.captureRejection = function captureRejection(emitter, flag, result, name, args) {
  function report(reason) {
    const handler = emitter[Symbol.for('nodejs.rejection')];
    if (typeof handler === 'function') return handler.call(emitter, reason, name, ...args);
    // An 'error' listener that rejects would otherwise be called for ever.
    emitter[flag] = false;
    try {
      return emitter.emit('error', reason);
    } finally {
      emitter[flag] = true;
    }
  }
  try {
    const { then } = result;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (reason) => process.nextTick(report, reason));
  } catch (error) {
    emitter.emit('error', error);
  }
};
