// Fills in the process object.
'use strict';

const EventEmitter = require('events');
const { defineLazy } = require('internal/lazy');

const native = binding('process');
const validate = () => require('internal/validate');

/** The release whose behaviour Gyre follows. Packages choose their code paths by it. */
const NODE_VERSION = '24.16.0';

/** What each file in internal/process adds to the process object. */
const LAZY_MEMBERS = {
  control:
    'kill _kill abort execve umask openStdin _rawDebug ref unref finalization binding dlopen ' +
    'setSourceMapsEnabled setUncaughtExceptionCaptureCallback hasUncaughtExceptionCaptureCallback',
  identity:
    'getuid geteuid getgid getegid getgroups setuid seteuid setgid setegid setgroups initgroups',
  usage: 'memoryUsage cpuUsage threadCpuUsage resourceUsage constrainedMemory availableMemory',
};

function refuseDescriptor(problem) {
  const code = 'ERR_INVALID_OBJECT_DEFINE_PROPERTY';
  throw require('internal/errors').codedError(TypeError, code, `'process.env' ${problem}`);
}

function environment(variables) {
  const open = { writable: true, enumerable: true, configurable: true };
  function changed(name) {
    // A worker's variables are only a copy, unless it shares them and so has a trap for reading.
    if (name === 'TZ' && (native.threadId === 0 || 'get' in traps)) native.assignZone(variables.TZ);
    return true;
  }
  function store(target, key, given) {
    // As in C, both end at a NUL, and a name that is empty or holds '=' is not stored.
    const [name, value] = [`${key}`, `${given}`].map((text) => text.split('\0', 1)[0]);
    if (name !== '' && !name.includes('=')) Object.defineProperty(target, name, { value, ...open });
    return changed(name);
  }
  const traps = {
    set: store,
    defineProperty(target, name, descriptor) {
      if ('get' in descriptor || 'set' in descriptor) {
        refuseDescriptor('does not accept an accessor(getter/setter) descriptor');
      }
      if (!('value' in descriptor && Object.keys(open).every((trait) => descriptor[trait]))) {
        refuseDescriptor('only accepts a configurable, writable, and enumerable data descriptor');
      }
      return store(target, name, descriptor.value);
    },
    deleteProperty: (target, name) => delete target[name] && changed(name),
    preventExtensions: () => false,
  };
  exports.environment = { variables, traps };
  return new Proxy(variables, traps);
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
    const handle = native.listenForSignal(name, (...args) => process.emit(name, ...args));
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

  // Packages take `openssl` to mean that crypto is there. Its errors follow that release.
  const versions = { node: NODE_VERSION, openssl: '3.2.0', java: native.javaVersion };
  defineLazy(process, 'allowedNodeEnvironmentFlags', () =>
    require('internal/process/allowed-flags'),
  );
  defineLazy(process, 'report', () => require('internal/process/report'));
  defineLazy(versions, 'sqlite', native.sqliteVersion, false);
  Object.assign(process, {
    title: execPath,
    version: `v${NODE_VERSION}`,
    versions,
    release: { name: 'node', lts: 'Krypton' },
    config: { variables: { v8_enable_i18n_support: 1 } },
    features: {
      inspector: false,
      debug: false,
      ipv6: true,
      require_module: true,
      typescript: 'strip',
    },
    debugPort: 9229,
    platform: native.platform,
    arch: native.arch,
    argv: [execPath, ...args],
    argv0: execPath,
    execPath,
    execArgv,
    env: environment(env),
    _exiting: false,
    sourceMapsEnabled: false,
    reallyExit: (code) => native.exit(code),
    hrtime,
    uptime: () => native.elapsedNanos() / 1e9,
    getActiveResourcesInfo: () => binding('resources').activeResources(),
    cwd: () => native.cwd(),
    chdir(directory) {
      validate().validateString(directory, 'directory');
      native.chdir(directory.toWellFormed());
    },
    _fatalException: (error, isRejection) =>
      require('internal/lifecycle').offer(error, isRejection),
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
  defineLazy(process, 'stdin', () => require('internal/process/stdin').open());
  for (const [id, names] of Object.entries(LAZY_MEMBERS)) {
    for (const name of names.split(' ')) {
      defineLazy(process, name, () => require(`internal/process/${id}`)[name]);
    }
  }
  process.on('warning', (warning) => require('internal/warnings').print(warning));
  forwardSignals();
};
