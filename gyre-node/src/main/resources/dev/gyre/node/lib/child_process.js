'use strict';

const { checkMaxBuffer, describeLaunch, pathOf, plainString } = require('internal/child/options');
const { DEFAULT_MAX_BUFFER, runOrThrow, spawnSync } = require('internal/child/sync');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const { validateFunction, validateObject } = require('internal/validate');

function killOnAbort(child, signal, killSignal) {
  function abort() {
    if (!child.kill(killSignal)) return;
    const error = new Error('The operation was aborted', { cause: signal.reason });
    child.emit('error', Object.assign(error, { code: 'ABORT_ERR', name: 'AbortError' }));
  }
  if (signal.aborted) return process.nextTick(abort);
  signal.addEventListener('abort', abort, { once: true });
  child.once('exit', () => signal.removeEventListener('abort', abort));
}

function spawn(file, args, options) {
  const launch = describeLaunch(file, args, options);
  const child = new (require('internal/child/class').ChildProcess)();
  child.spawn(launch);
  if (child.pid === undefined) return child;
  if (launch.timeout > 0) {
    const timer = setTimeout(() => child.kill(launch.killSignal), launch.timeout);
    child.once('exit', () => clearTimeout(timer));
  }
  if (launch.signal) killOnAbort(child, launch.signal, launch.killSignal);
  return child;
}

/** Sorts (args?, options?, callback?), of which any may be left out or be null. */
function optionalArguments([...rest]) {
  const takeIf = (fits) =>
    fits || rest[0] === undefined || rest[0] === null ? rest.shift() : undefined;
  const args = takeIf(Array.isArray(rest[0])) ?? [];
  const options = takeIf(typeof rest[0] !== 'function') ?? {};
  const callback = rest[0] ?? undefined;
  validateObject(options, 'options');
  if (callback !== undefined) validateFunction(callback, 'callback');
  // Or a polluted Object.prototype could choose what a fork runs.
  return { args, options: { __proto__: null, ...options }, callback };
}

function throughShell(command, options) {
  if (plainString(command, 'command') === '')
    throw invalidArgValue('command', command, 'cannot be empty');
  const own = { __proto__: null, ...options };
  return { ...own, shell: typeof own.shell === 'string' ? own.shell : true };
}

function execFile(file, ...rest) {
  const { args, options: given, callback } = optionalArguments(rest);
  const options = { __proto__: null, encoding: 'utf8', maxBuffer: DEFAULT_MAX_BUFFER, ...given };
  checkMaxBuffer(options);
  const child = spawn(file, args, { ...options, stdio: 'pipe' });
  require('internal/child/collect').collect(child, [file, ...args].join(' '), options, callback);
  return child;
}

function exec(command, options, callback) {
  if (typeof options === 'function') return exec(command, undefined, options);
  return exports.execFile(command, throughShell(command, options), callback);
}

for (const start of [exec, execFile]) {
  const promised = (...args) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    promise.child = start(...args, (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr }),
    );
    return promise;
  };
  Object.defineProperty(promised, 'name', { value: start.name });
  Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), { value: promised });
}

function execFileSync(file, ...rest) {
  const { args, options } = optionalArguments(rest);
  return runOrThrow(file, args, options, [options.argv0 || file, ...args].join(' '));
}

const execSync = (command, options) =>
  runOrThrow(command, [], throughShell(command, options), command);

/** Without the code of -e or -p, which would make the child fork again. */
function inheritedFlags() {
  const evaluates = (word) => ['-e', '--eval', '-p', '-pe', '--print'].includes(word);
  return process.execArgv.filter(
    (word, index, words) => !evaluates(word.split('=')[0]) && !evaluates(words[index - 1]),
  );
}

function fork(modulePath, ...rest) {
  const path = pathOf(modulePath, 'modulePath');
  const { args, options, callback } = optionalArguments(rest);
  if (callback) throw invalidArgType('options', 'of type object', callback);
  const { stdio: given = options.silent ? 'pipe' : 'inherit', execArgv, execPath } = options;
  if (typeof given === 'string' && !['pipe', 'overlapped', 'ignore', 'inherit'].includes(given)) {
    throw invalidArgValue('stdio', given);
  }
  const stdio = Array.isArray(given) ? given : [given, given, given, 'ipc'];
  if (!stdio.includes('ipc')) {
    const message =
      "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
  }
  const words = [...(execArgv ?? inheritedFlags()), path, ...args];
  return spawn(execPath || process.execPath, words, { ...options, stdio, shell: false });
}

defineLazy(exports, 'ChildProcess', () => require('internal/child/class').ChildProcess);
Object.assign(exports, { exec, execFile, execFileSync, execSync, fork, spawn, spawnSync });
