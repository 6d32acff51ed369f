// Checks the arguments of `new Worker`, and says what they come to.
'use strict';

const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateString } = require('internal/validate');

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');

/** Node's. The two generations add up to one limit, and compiled code is the JVM's to limit. */
const DEFAULT_LIMITS = {
  maxYoungGenerationSizeMb: 48,
  maxOldGenerationSizeMb: 4096,
  codeRangeSizeMb: 0,
  stackSizeMb: 4,
};
const MIN_STACK_MB = 0.25;

const isUrl = (value) => Boolean(value?.href && value.protocol) && value.auth === undefined;

function entryOf(filename, isSource) {
  if (isSource) {
    if (typeof filename === 'string') return { source: filename };
    const reason = "must be false when 'filename' is not a string";
    throw invalidArgValue('options.eval', isSource, reason);
  }
  if (isUrl(filename)) {
    if (filename.protocol === 'data:') return { url: filename.href };
    return { path: require('url').fileURLToPath(filename) };
  }
  if (typeof filename !== 'string') {
    throw invalidArgType('filename', 'of type string or an instance of URL', filename);
  }
  if (require('path').isAbsolute(filename) || /^\.\.?[\\/]/.test(filename)) {
    return { path: require('path').resolve(filename) };
  }
  const scheme = ['file://', 'data:text/javascript'].find((start) => filename.startsWith(start));
  throw codedError(
    TypeError,
    'ERR_WORKER_PATH',
    'The worker script or module filename must be an absolute path or a relative path starting ' +
      `with './' or '../'.${scheme ? ` Wrap ${scheme} URLs with \`new URL\`.` : ''} ` +
      `Received "${filename}"`,
  );
}

function arrayOf(value, name) {
  if (value && !Array.isArray(value)) throw invalidArgType(name, 'an instance of Array', value);
  return value ? value.map(String) : undefined;
}

function variablesOf(env) {
  if (env === SHARE_ENV) return [];
  if (typeof env === 'object')
    return Object.entries(env)
      .flat()
      .map((text) => `${text}`);
  const expected = 'of type object or one of undefined, null, or worker_threads.SHARE_ENV';
  throw invalidArgType('options.env', expected, env);
}

/** What the parent was itself given is let through, as programs pass on their `execArgv`. */
function requireKnown(words, what) {
  const refused = binding('workers')
    .refusedOptions(words)
    .filter((word) => !process.execArgv.includes(word));
  if (refused.length === 0) return words;
  const message = `Initiated Worker with invalid ${what}: ${refused.join(', ')}`;
  throw codedError(Error, 'ERR_WORKER_INVALID_EXEC_ARGV', message);
}

/** The options that the worker is to obey; undefined for those of its parent. */
function flagsOf(execArgv, env) {
  const isInherited = ['NODE_OPTIONS', 'NODE_PRESERVE_SYMLINKS'].every(
    (name) => env[name] === process.env[name],
  );
  if (execArgv === undefined && isInherited) return undefined;
  // An embedded program's own NODE_OPTIONS was never read.
  const isRead = !isInherited || binding('process').ownsProcess;
  const words = binding('workers').splitOptions(`${(isRead && env.NODE_OPTIONS) || ''}`);
  return [
    ...(isRead && env.NODE_PRESERVE_SYMLINKS === '1' ? ['--preserve-symlinks'] : []),
    ...requireKnown(words, 'NODE_OPTIONS env variable'),
    ...requireKnown(execArgv ?? process.execArgv, 'execArgv flags'),
  ];
}

function limitsOf(given) {
  const limits = { ...DEFAULT_LIMITS };
  for (const name of Object.keys(limits)) {
    if (typeof given?.[name] === 'number' && given[name] > 0) limits[name] = given[name];
  }
  limits.stackSizeMb = Math.max(limits.stackSizeMb, MIN_STACK_MB);
  return limits;
}

function settingsOf(filename, options) {
  const execArgv = arrayOf(options.execArgv, 'options.execArgv');
  const argv = arrayOf(options.argv, 'options.argv') ?? [];
  const entry = entryOf(filename, options.eval);
  const env = options.env ?? process.env;
  if (options.name) validateString(options.name, 'options.name');
  return {
    entry,
    argv,
    variables: variablesOf(env),
    sharesEnv: env === SHARE_ENV,
    execArgv: execArgv ?? process.execArgv,
    flags: flagsOf(execArgv, env),
    threadName: (options.name || '').trim(),
    tracksFds: Boolean(options.trackUnmanagedFds ?? true),
    resourceLimits: limitsOf(options.resourceLimits),
  };
}

module.exports = { SHARE_ENV, settingsOf };
