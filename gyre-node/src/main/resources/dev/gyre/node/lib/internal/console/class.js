// console.Console: a console that writes to streams of the program's choice.
'use strict';

const { methodsFor } = require('internal/console/methods');

const kMethods = Symbol('methods');

function requireWritable(stream, name) {
  if (typeof stream?.write === 'function') return stream;
  const message = `Console expects a writable stream instance for ${name}`;
  throw require('internal/errors').codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', message);
}

function writeIgnoringErrors(stream, text) {
  stream.write(text, (error) => {
    if (error && stream.listenerCount('error') === 0) stream.once('error', () => {});
  });
}

function Console(...args) {
  if (!(this instanceof Console)) return new Console(...args);
  const [first, stderr, ignoreErrors] = args;
  const isPositional = !first || typeof first.write === 'function';
  const options = isPositional ? { stdout: first, stderr, ignoreErrors } : first;
  Object.defineProperties(this, {
    _stdout: { value: requireWritable(options.stdout, 'stdout'), writable: true },
    _stderr: { value: requireWritable(options.stderr ?? options.stdout, 'stderr'), writable: true },
  });
  const { groupIndentation = 2, colorMode } = options;
  require('internal/validate').validateInteger(groupIndentation, 'groupIndentation', 0, 1000);
  const print = (fd, text) => {
    const stream = fd === 1 ? this._stdout : this._stderr;
    if (options.ignoreErrors === false) stream.write(text);
    else writeIgnoringErrors(stream, text);
  };
  const inspectOptions = { colors: colorMode === true, ...options.inspectOptions };
  this[kMethods] = methodsFor(this, { print, inspectOptions, groupIndentation });
  // Bound, as programs pass them around, but by way of the prototype, which a subclass overrides.
  for (const name of Object.keys(this[kMethods])) this[name] = this[name].bind(this);
}

for (const name of Object.keys(methodsFor(undefined, {}))) {
  Console.prototype[name] = function (...args) {
    this[kMethods][name](...args);
  };
}

module.exports = Console;
