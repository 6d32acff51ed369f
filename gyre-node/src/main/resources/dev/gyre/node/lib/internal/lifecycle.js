// How a program starts and ends. The Java side calls these at the right moments.
'use strict';

const native = binding('process');

const UNCAUGHT = 1;
const HANDLER_FAILED = 7;
const UNSETTLED_AWAIT = 13;

exports.require = require;
exports.runScript = (path) => require('internal/main').runScript(path);
exports.runSource = (text, print) => require('internal/main').runSource(text, print);
exports.runRepl = () => require('internal/main').runRepl();
exports.runStdin = (print) => require('internal/main').runStdin(print);

exports.importModule = (specifier, referrer, attributes) =>
  require('internal/modules/esm').importModule(specifier, referrer, attributes);

/** How many main modules are still at a top-level await. */
exports.unsettled = 0;

/** What takes uncaught errors in place of the 'uncaughtException' listeners. */
exports.capture = null;

/** The loop has nothing left to do. */
exports.end = function end() {
  if (exports.unsettled > 0 && !process.exitCode) {
    native.writeText(2, 'Warning: Detected unsettled top-level await\n');
    process.exitCode = UNSETTLED_AWAIT;
  }
  exports.exit();
};

exports.beforeExit = () => process.emit('beforeExit', process.exitCode ?? 0);

exports.exit = function exit(code) {
  if (code !== undefined) process.exitCode = code;
  emitExit();
  process.reallyExit(process.exitCode ?? 0);
};

exports.uncaught = function uncaught(error, origin = 'uncaughtException') {
  try {
    process.emit('uncaughtExceptionMonitor', error, origin);
    if (exports.capture) return void exports.capture(error);
    if (process.emit('uncaughtException', error, origin)) return;
  } catch (fromHandler) {
    report(fromHandler);
    native.exit(HANDLER_FAILED);
  }
  if (!process._exiting) process.exitCode = UNCAUGHT;
  try {
    emitExit();
  } catch {
    // The first error is the one to report.
  }
  report(error);
  native.exit(process.exitCode ?? UNCAUGHT);
};

exports.unhandledRejection = (reason, promise) =>
  require('internal/rejections').unhandled(reason, promise);

exports.rejectionHandled = (promise) => require('internal/rejections').handledLate(promise);

// Every loser of a Promise.race comes here, so it loads nothing unless someone listens.
exports.settledAgain = function settledAgain(how, promise, value) {
  if (process._events?.multipleResolves === undefined) return;
  require('internal/rejections').settledAgain(how, promise, value);
};

function emitExit() {
  if (process._exiting) return;
  process._exiting = true;
  process.emit('exit', process.exitCode ?? 0);
}

function report(error) {
  const shown = typeof error === 'string' ? error : require('util').inspect(error);
  native.writeText(2, `${error instanceof Error ? '' : 'Uncaught '}${shown}\n`);
}
