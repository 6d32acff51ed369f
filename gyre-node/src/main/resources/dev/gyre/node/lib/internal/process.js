// Fills in the process object.
'use strict';

const EventEmitter = require('events');
const { defineLazy } = require('internal/lazy');

const native = binding('process');
const validate = () => require('internal/validate');

/** The release whose behaviour Gyre follows. Packages choose their code paths by it. */
const NODE_VERSION = '24.16.0';

function environment(variables) {
  const store = (target, name, value) =>
    Reflect.defineProperty(target, `${name}`, {
      value: `${value}`,
      writable: true,
      enumerable: true,
      configurable: true,
    });
  return new Proxy(variables, {
    set: store,
    defineProperty: (target, name, { value }) => store(target, name, value),
  });
}

function defineExitCode() {
  let exitCode;
  Object.defineProperty(process, 'exitCode', {
    get: () => exitCode,
    set(code) {
      const isNumeric = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code));
      const value = isNumeric ? Number(code) : (code ?? undefined);
      if (value !== undefined) validate().validateInteger(value, 'code');
      exitCode = value;
    },
    enumerable: true,
  });
}

function forwardSignals() {
  const handles = new Map();
  process.on('newListener', (name) => {
    if (typeof name !== 'string' || !name.startsWith('SIG') || handles.has(name)) return;
    const handle = native.listenForSignal(name, () => process.emit(name, name));
    if (handle !== undefined) handles.set(name, handle);
  });
  process.on('removeListener', (name) => {
    if (!handles.has(name) || process.listenerCount(name) > 0) return;
    native.stopListening(handles.get(name));
    handles.delete(name);
  });
}

function hrtime(since = [0, 0]) {
  if (!Array.isArray(since)) {
    throw require('internal/errors').invalidArgType('time', 'an instance of Array', since);
  }
  if (since.length !== 2) throw require('internal/errors').outOfRange('time', 2, since.length);
  const nanos = native.elapsedNanos() - (since[0] * 1e9 + since[1]);
  const seconds = Math.floor(nanos / 1e9);
  return [seconds, nanos - seconds * 1e9];
}
hrtime.bigint = () => BigInt(native.elapsedNanos());

exports.setUp = function setUp({ execPath, execArgv, args, env }) {
  const Process = function process() {};
  Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);
  Object.setPrototypeOf(process, Process.prototype);
  EventEmitter.call(process);
  Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });

  Object.assign(process, {
    title: 'gyre',
    version: `v${NODE_VERSION}`,
    versions: { node: NODE_VERSION, java: native.javaVersion },
    release: { name: 'node' },
    config: { variables: { v8_enable_i18n_support: 1 } },
    features: { inspector: false, debug: false, ipv6: true },
    platform: native.platform,
    arch: native.arch,
    argv: [execPath, ...args],
    argv0: 'gyre',
    execPath,
    execArgv,
    env: environment(env),
    _exiting: false,
    hrtime,
    uptime: () => native.elapsedNanos() / 1e9,
    getActiveResourcesInfo: () => binding('resources').activeResources(),
    umask(mask) {
      if (mask !== undefined) return native.umask(typeof mask === 'string' ? parseInt(mask, 8) : mask);
      const current = native.umask(0o777);
      native.umask(current);
      return current;
    },
    cwd: () => native.cwd(),
    chdir(directory) {
      validate().validateString(directory, 'directory');
      native.chdir(directory);
    },
    exit: (code) => require('internal/lifecycle').exit(code),
  });
  defineExitCode();
  defineLazy(process, 'pid', native.pid);
  defineLazy(process, 'ppid', native.ppid);
  defineLazy(process, 'nextTick', () => require('internal/microtasks').nextTick);
  defineLazy(process, 'loadEnvFile', () => require('internal/env-file').loadEnvFile);
  process.getBuiltinModule = (id) => require('internal/builtins').find(id);
  defineLazy(process, 'emitWarning', () => require('internal/warnings').emitWarning);
  defineLazy(process, 'stdout', () => require('internal/stdio').streamFor(1));
  defineLazy(process, 'stderr', () => require('internal/stdio').streamFor(2));
  defineLazy(
    process,
    'stdin',
    () => {
      throw require('internal/errors').unsupported('process.stdin');
    },
    false,
  );
  for (const name of ['kill', 'memoryUsage', 'cpuUsage']) {
    process[name] = () => {
      throw require('internal/errors').unsupported(`process.${name}`);
    };
  }
  process.on('warning', (warning) => require('internal/warnings').print(warning));
  forwardSignals();
};
