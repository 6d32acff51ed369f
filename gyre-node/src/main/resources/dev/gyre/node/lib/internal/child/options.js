// Checks the arguments of spawn and its relatives, and says exactly what is to run.
'use strict';

const { invalidArgType, invalidArgValue, outOfRange, unsupported } = require('internal/errors');
const { signalNumber } = require('internal/os/signals');
const {
  validateBoolean,
  validateInteger,
  validateNumber,
  validateObject,
  validateString,
} = require('internal/validate');

const isGiven = (value) => value !== undefined && value !== null;

function withoutNul(text, name) {
  if (text.includes('\0')) throw invalidArgValue(name, text, 'must be a string without null bytes');
  return text.toWellFormed();
}

function plainString(value, name) {
  validateString(value, name);
  return withoutNul(value, name);
}

function pathOf(value, name) {
  if (value instanceof Uint8Array) return withoutNul(Buffer.from(value).toString(), name);
  const isUrl = typeof value === 'object' && value?.href && value.protocol;
  return plainString(isUrl ? require('url').fileURLToPath(value) : value, name);
}

/** Under --permission, a child that is Gyre or Node gets the same limits, unless it is given others. */
function withOwnLimits(env, words) {
  const { absolute, flags } = binding('modules');
  if (!flags['--permission'] || words.includes('--permission')) return env;
  const grant = (name, place) =>
    place
      ? `${name}="${(place === '*' ? place : absolute(place)).replace(/["\\]/g, '\\$&')}"`
      : name;
  const limits = Object.keys(flags)
    .filter((name) => /^--(permission|allow-)/.test(name))
    .flatMap((name) => [...new Set(flags[name])].map((place) => grant(name, place)));
  const given = env.NODE_OPTIONS ?? '';
  if (given.includes('--permission')) return env;
  return { __proto__: env, NODE_OPTIONS: [given, ...limits].join(' ').trim() };
}

function environmentPairs(env) {
  const pairs = [];
  // Inherited properties count, so that Object.create(process.env) works.
  for (const name in env) {
    if (env[name] !== undefined)
      pairs.push(withoutNul(`${name}=${env[name]}`, `options.env['${name}']`));
  }
  return pairs;
}

function killSignalOf(signal) {
  if (!isGiven(signal)) return signalNumber('SIGTERM');
  if (typeof signal === 'string' || typeof signal === 'number') return signalNumber(signal);
  throw invalidArgType('options.killSignal', 'one of type string or number', signal);
}

/** Not for spawn, which collects nothing: packages pass it options of their own by this name. */
function checkMaxBuffer({ maxBuffer }) {
  if (!isGiven(maxBuffer)) return;
  validateNumber(maxBuffer, 'options.maxBuffer');
  if (!(maxBuffer >= 0)) throw outOfRange('options.maxBuffer', '>= 0', maxBuffer);
}

function checkLimits({ timeout, signal }) {
  if (isGiven(timeout)) validateInteger(timeout, 'timeout', 0);
  if (signal !== undefined) require('internal/abort').requireSignal(signal, 'options.signal');
}

function checkSwitches(options) {
  for (const name of ['detached', 'windowsHide', 'windowsVerbatimArguments']) {
    if (isGiven(options[name])) validateBoolean(options[name], `options.${name}`);
  }
  for (const name of ['uid', 'gid'].filter((id) => isGiven(options[id]))) {
    validateInteger(options[name], `options.${name}`, -(2 ** 31), 2 ** 31 - 1);
    if (options[name] !== process[`gete${name}`]())
      throw unsupported(`a child with another ${name}`);
  }
}

function shellOf(shell) {
  if (typeof shell === 'string') return withoutNul(shell, 'options.shell');
  if (isGiven(shell) && typeof shell !== 'boolean') {
    throw invalidArgType('options.shell', 'one of type boolean or string', shell);
  }
  return shell && '/bin/sh';
}

/** Takes (file, args?, options?). In the result, `args` begins with the program's name. */
function describeLaunch(file, args, given) {
  if (plainString(file, 'file') === '') throw invalidArgValue('file', file, 'cannot be empty');
  if (isGiven(args) && !Array.isArray(args)) {
    if (typeof args !== 'object') throw invalidArgType('args', 'of type object', args);
    return describeLaunch(file, [], args);
  }
  if (given !== undefined) validateObject(given, 'options');
  // No prototype, so that a polluted Object.prototype cannot choose a shell.
  const options = { __proto__: null, ...given };
  let words = Array.from(args ?? [], (arg, index) => withoutNul(String(arg), `args[${index}]`));
  checkSwitches(options);
  checkLimits(options);
  const shell = shellOf(options.shell);
  if (shell) [file, words] = [shell, ['-c', [file, ...words].join(' ')]];
  return {
    __proto__: null,
    ...options,
    file,
    args: [isGiven(options.argv0) ? plainString(options.argv0, 'options.argv0') : file, ...words],
    cwd: isGiven(options.cwd) ? pathOf(options.cwd, 'options.cwd') : '',
    envPairs: environmentPairs(withOwnLimits(options.env || process.env, words)),
    killSignal: killSignalOf(options.killSignal),
  };
}

/** The arguments with which both native ways of starting a child begin. */
const nativeArguments = ({ file, args, cwd, envPairs, detached }, wires) => [
  file,
  args?.length > 0 ? args : [file],
  cwd ?? '',
  envPairs ?? environmentPairs(process.env),
  wires.map(({ route }) => String(route)),
  detached,
];

function spawnError({ errno, code }, call, { file, args = [] }) {
  const syscall = `${call} ${file}`;
  const details = { errno, code, syscall, path: file, spawnargs: args.slice(1) };
  return Object.assign(new Error(`${syscall} ${code}`), details);
}

/** A JVM that is still starting dies of a signal by exiting, with 128 plus the signal's number. */
function statusAfter(earlySignal, status) {
  if (status.code !== 128 + earlySignal) return status;
  const { signals } = binding('system');
  return { signal: Object.keys(signals).find((name) => signals[name] === earlySignal) };
}

module.exports = {
  checkMaxBuffer,
  describeLaunch,
  nativeArguments,
  pathOf,
  plainString,
  spawnError,
  statusAfter,
};
