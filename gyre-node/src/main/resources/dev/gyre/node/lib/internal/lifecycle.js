// How a program starts and ends. The Java side calls these at the right moments.
'use strict';

const native = binding('process');

const UNCAUGHT = 1;
const NO_HANDLER = 6;
const HANDLER_FAILED = 7;
const UNSETTLED_AWAIT = 13;

exports.require = require;
exports.runScript = (path) => require('internal/main').runScript(path);
exports.runSource = (text, print) => require('internal/main').runSource(text, print);
exports.runWorker = () => require('internal/worker/start').run();
exports.runTool = (name) => require(`internal/tools/${name}`).run(process.argv.slice(1));
exports.runRepl = () => require('internal/main').runRepl();
exports.runStdin = (print) => require('internal/main').runStdin(print);

exports.importModule = (specifier, referrer, attributes) =>
  require('internal/modules/esm').importModule(specifier, referrer, attributes);

/** How many main modules are still at a top-level await. */
exports.unsettled = 0;

/** What takes uncaught errors in place of the 'uncaughtException' listeners. */
exports.capture = null;

/** Set by node:domain, whose `offer` comes before the listeners. */
exports.domains = undefined;

/** The error that ends the program, for a host to read. */
exports.fatal = undefined;

/** The loop has nothing left to do. */
exports.end = function end() {
  if (exports.unsettled > 0 && !process.exitCode) {
    require('internal/modules/hints').aboutUnsettledAwaits();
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

/** Offers an uncaught error to the program's listeners, and returns whether one took it. */
exports.offer = function offer(error, isRejection) {
  const origin = isRejection ? 'unhandledRejection' : 'uncaughtException';
  process.emit('uncaughtExceptionMonitor', error, origin);
  if (exports.domains?.offer(error)) return true;
  if (!exports.capture) abortIfAsked(error);
  if (!exports.capture) return process.emit('uncaughtException', error, origin);
  exports.capture(error);
  return true;
};

exports.uncaught = function uncaught(error, origin = 'uncaughtException') {
  // Error reporters wrap this function, so it is looked up each time.
  if (typeof process._fatalException !== 'function') {
    if (native.threadId === 0) exports.report(error);
    native.exit(NO_HANDLER);
  }
  try {
    if (process._fatalException(error, origin === 'unhandledRejection')) return;
  } catch (fromHandler) {
    abortIfAsked(fromHandler);
    if (native.threadId !== 0) fail(fromHandler);
    exports.report(fromHandler);
    native.exit(HANDLER_FAILED);
  }
  fail(error);
};

/** Shows the error that ends the program. A worker hands it to its parent instead. */
exports.report = function report(error) {
  exports.fatal = error;
  const shown = typeof error === 'string' ? error : require('util').inspect(error);
  native.writeText(2, `${error instanceof Error ? '' : 'Uncaught '}${shown}\n`);
};

let stopError;

/** What a promise is rejected with when a host stops the work that would have settled it. */
exports.stopError = () =>
  (stopError ??= require('internal/errors').codedError(
    Error,
    'ERR_SCRIPT_EXECUTION_INTERRUPTED',
    'This waited for JavaScript that was stopped, because its own call had timed out or was cancelled',
  ));

exports.unhandledRejection = function unhandledRejection(reason, promise) {
  if (reason === undefined || reason !== stopError) {
    require('internal/rejections').unhandled(reason, promise);
  }
};

exports.rejectionHandled = (promise) => require('internal/rejections').handledLate(promise);

// Every loser of a Promise.race comes here, so it loads nothing unless someone listens.
exports.settledAgain = function settledAgain(how, promise, value) {
  if (process._events?.multipleResolves === undefined) return;
  require('internal/rejections').settledAgain(how, promise, value);
};

function abortIfAsked(error) {
  if (!binding('modules').flags['--abort-on-uncaught-exception'] || native.threadId !== 0) return;
  exports.report(error);
  process.abort();
}

function emitExit() {
  if (process._exiting) return;
  process._exiting = true;
  process.emit('exit', process.exitCode ?? 0);
}

function fail(error) {
  if (!process._exiting) process.exitCode = UNCAUGHT;
  // An 'exit' listener may end the worker, whose parent must still hear why.
  if (native.threadId !== 0) exports.report(error);
  try {
    emitExit();
  } catch {
    // The first error is the one to report.
  }
  if (native.threadId === 0) exports.report(error);
  native.exit(process.exitCode ?? UNCAUGHT);
}
