// The methods of process that act on it, or on other processes.
'use strict';

const errors = require('internal/errors');
const lifecycle = require('internal/lifecycle');
const {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
  validateString,
} = require('internal/validate');

const native = binding('system');
const { codedError, invalidArgType, invalidArgValue } = errors;

/** Returns 0 or a negative errno. Programs replace it to watch process.kill. */
exports._kill = function _kill(pid, signal) {
  try {
    native.kill(pid, signal);
    return 0;
  } catch (error) {
    if (error.syscall !== 'kill') throw error;
    return error.errno;
  }
};

exports.kill = function kill(pid, signal) {
  if (pid === null || Number(pid) !== (pid | 0)) throw invalidArgType('pid', 'of type number', pid);
  const number = Number.isInteger(signal)
    ? signal
    : require('internal/os/signals').signalNumber(signal || 'SIGTERM');
  const errno = process._kill(pid, number);
  if (!errno) return true;
  const code = require('util').getSystemErrorName(errno);
  throw Object.assign(new Error(`kill ${code}`), { errno, code, syscall: 'kill' });
};

exports.abort = () => native.abort();

exports.execve = function execve(execPath, args = [], env = process.env) {
  const isClean = (text) => typeof text === 'string' && !text.includes('\0');
  validateString(execPath, 'execPath');
  if (!isClean(execPath))
    throw invalidArgValue('execPath', execPath, 'must be a string without null bytes');
  if (!Array.isArray(args)) throw invalidArgType('args', 'an instance of Array', args);
  args.forEach((arg, index) => {
    if (!isClean(arg))
      throw invalidArgValue(`args[${index}]`, arg, 'must be a string without null bytes');
  });
  validateObject(env, 'env');
  if (!Object.entries(env).flat().every(isClean)) {
    throw invalidArgValue(
      'env',
      env,
      'must be an object with string keys and values without null bytes',
    );
  }
  native.execute(
    execPath.toWellFormed(),
    args.map((arg) => arg.toWellFormed()),
    Object.entries(env).map((pair) => pair.join('=').toWellFormed()),
  );
};

exports.umask = function umask(mask) {
  if (mask === undefined) return native.umask();
  if (typeof mask === 'string' && !/^[0-7]+$/.test(mask)) {
    throw invalidArgValue('mask', mask, 'must be a 32-bit unsigned integer or an octal string');
  }
  const bits = typeof mask === 'string' ? parseInt(mask, 8) : mask;
  validateInteger(bits, 'mask', 0, 2 ** 32 - 1);
  return native.setUmask(bits & 0o777);
};

exports.openStdin = () => process.stdin.resume();

exports._rawDebug = (...values) =>
  binding('process').writeText(2, `${require('util').format(...values)}\n`);

for (const name of ['ref', 'unref']) {
  exports[name] = (target) =>
    void (target?.[Symbol.for(`nodejs.${name}`)] ?? target?.[name])?.call(target);
}

exports.setSourceMapsEnabled = function setSourceMapsEnabled(enabled) {
  validateBoolean(enabled, 'enabled');
  require('internal/source-maps/registry').setEnabled(enabled);
};

exports.setUncaughtExceptionCaptureCallback = function (fn) {
  if (fn !== null && typeof fn !== 'function')
    throw invalidArgType('fn', 'of type function or null', fn);
  if (fn !== null && lifecycle.capture !== null) {
    const message =
      '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw codedError(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  lifecycle.capture = fn;
};
exports.hasUncaughtExceptionCaptureCallback = () => lifecycle.capture !== null;

const finalizers = new Set();

const finalizeAt = (event) => (ref, callback) => {
  if (typeof ref !== 'function') validateObject(ref, 'obj');
  validateFunction(callback, 'callback');
  if (finalizers.size === 0) watchEnds('on');
  finalizers.add({ event, target: new WeakRef(ref), callback });
};

const endListeners = ['exit', 'beforeExit'].map((name) => [
  name,
  () => {
    for (const { event, target, callback } of [...finalizers]) {
      if (event === name && target.deref() !== undefined) callback(target.deref(), name);
    }
  },
]);
const watchEnds = (method) => endListeners.forEach((pair) => process[method](...pair));

exports.finalization = {
  register: finalizeAt('exit'),
  registerBeforeExit: finalizeAt('beforeExit'),
  unregister(ref) {
    for (const entry of finalizers) {
      if ((entry.target.deref() ?? ref) === ref) finalizers.delete(entry);
    }
    if (finalizers.size === 0) watchEnds('off');
  },
};

errors.defineUnsupported(exports, 'process', ['binding', 'dlopen']);
