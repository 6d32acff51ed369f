// What becomes of a rejection that nothing handles, in each mode of --unhandled-rejections.
'use strict';

const lifecycle = require('internal/lifecycle');

const mode = binding('modules').flags['--unhandled-rejections']?.at(-1) ?? 'throw';

const ids = new WeakMap();
let lastId = 0;
let hasWarnedOfDeprecation = false;

const hasStack = (reason) => Object(reason) === reason && Object.hasOwn(reason, 'stack');
const show = (reason) => (typeof reason === 'string' ? reason : require('util').inspect(reason));

const EXPLANATION =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';

function asError(reason) {
  if (hasStack(reason)) return reason;
  const error = new Error(`${EXPLANATION} The promise rejected with the reason "${show(reason)}".`);
  return Object.assign(error, {
    name: 'UnhandledPromiseRejection',
    code: 'ERR_UNHANDLED_REJECTION',
  });
}

function warn(reason, id) {
  const type = 'UnhandledPromiseRejectionWarning';
  process.emitWarning(hasStack(reason) ? `${reason.stack}` : show(reason), type);
  const warning = new Error(`Unhandled promise rejection. ${EXPLANATION} (rejection id: ${id})`);
  process.emitWarning(
    Object.assign(warning, { name: type }, hasStack(reason) && { stack: reason.stack }),
  );
}

exports.unhandled = function unhandled(reason, promise) {
  const id = ++lastId;
  ids.set(promise, id);
  const raise = () => lifecycle.uncaught(asError(reason), 'unhandledRejection');
  if (mode === 'strict') raise();
  const isHeard =
    lifecycle.domains?.offer(reason) || process.emit('unhandledRejection', reason, promise);
  if (mode === 'none' || (isHeard && mode !== 'warn')) return;
  if (mode === 'throw') raise();
  else warn(reason, id);
  if (mode === 'warn-with-error-code') process.exitCode = 1;
};

exports.handledLate = function handledLate(promise) {
  if (!ids.has(promise) || process.emit('rejectionHandled', promise)) return;
  process.emitWarning(
    `Promise rejection was handled asynchronously (rejection id: ${ids.get(promise)})`,
    'PromiseRejectionHandledWarning',
  );
};

exports.settledAgain = function settledAgain(how, promise, value) {
  process.nextTick(() => {
    if (!process.emit('multipleResolves', how, promise, value) || hasWarnedOfDeprecation) return;
    hasWarnedOfDeprecation = true;
    const message = 'The multipleResolves event has been deprecated.';
    process.emitWarning(message, 'DeprecationWarning', 'DEP0160');
  });
};
