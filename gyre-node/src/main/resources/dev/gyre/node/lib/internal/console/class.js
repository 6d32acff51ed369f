// console.Console: a console that writes to streams of the program's choice.
'use strict';

const { methodsFor } = require('internal/console/methods');
const errors = require('internal/errors');
const { writeQuietly } = require('internal/stdio');
const { wantsColor } = require('internal/tty/colors');
const { validateInteger, validateObject } = require('internal/validate');

const kMethods = Symbol('methods');

function requireWritable(stream, name) {
  if (typeof stream?.write === 'function') return stream;
  const message = `Console expects a writable stream instance for ${name}`;
  throw errors.codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', message);
}

/** Returns a function from a stream to the options with which values are shown on it. */
function styleOf({ colorMode, inspectOptions }) {
  if (![undefined, 'auto', true, false].includes(colorMode)) {
    throw errors.invalidArgValue('colorMode', colorMode, "must be one of: 'auto', true, false");
  }
  if (inspectOptions !== undefined) validateObject(inspectOptions, 'options.inspectOptions');
  const isPerStream = inspectOptions instanceof Map;
  const all = isPerStream ? [...inspectOptions.values()] : [inspectOptions];
  if (colorMode !== undefined && all.some((options) => options?.colors !== undefined)) {
    const message =
      'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw errors.codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return (stream) => ({
    colors: typeof colorMode === 'boolean' ? colorMode : wantsColor(stream),
    ...(isPerStream ? inspectOptions.get(stream) : inspectOptions),
  });
}

function Console(...args) {
  if (!(this instanceof Console)) return new Console(...args);
  const [first, stderr, ignoreErrors] = args;
  const isPositional = !first || typeof first.write === 'function';
  const options = isPositional ? { stdout: first, stderr, ignoreErrors } : first;
  Object.defineProperties(this, {
    _stdout: {
      value: requireWritable(options.stdout, 'stdout'),
      writable: true,
      configurable: true,
    },
    _stderr: {
      value: requireWritable(options.stderr ?? options.stdout, 'stderr'),
      writable: true,
      configurable: true,
    },
  });
  const { groupIndentation = 2 } = options;
  validateInteger(groupIndentation, 'groupIndentation', 0, 1000);
  const style = styleOf(options);
  const streamAt = (fd) => (fd === 1 ? this._stdout : this._stderr);
  const print = (fd, text) => {
    const stream = streamAt(fd);
    if (options.ignoreErrors === false) stream.write(text);
    else writeQuietly(stream, text);
  };
  const optionsFor = (fd) => style(streamAt(fd));
  this[kMethods] = methodsFor(this, { print, optionsFor, groupIndentation });
  // Bound, as programs pass them around, but by way of the prototype, which a subclass overrides.
  for (const name of Object.keys(this[kMethods])) {
    this[name] = Object.defineProperty(this[name].bind(this), 'name', { value: name });
  }
}

for (const name of Object.keys(methodsFor(undefined, {}))) {
  Console.prototype[name] = {
    [name](...args) {
      this[kMethods][name](...args);
    },
  }[name];
}

Object.defineProperty(Console, Symbol.hasInstance, {
  value(object) {
    const isGlobal = this === Console && object === require('console');
    return isGlobal || Object.prototype.isPrototypeOf.call(this.prototype, object);
  },
});

module.exports = Console;
