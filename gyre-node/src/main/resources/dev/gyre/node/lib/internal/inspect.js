// util.inspect and its options.
'use strict';

const Printer = require('internal/inspect/printer');
const { defineLazy } = require('internal/lazy');

const terminal = () => require('internal/inspect/terminal');

const defaults = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

const unstyled = (text) => text;

/** Also takes the older form (value, showHidden, depth, colors). */
function inspect(value, given, depth = defaults.depth, colors = defaults.colors) {
  const chosen = typeof given === 'boolean' ? { showHidden: given } : given;
  const options = { stylize: unstyled, ...defaults, depth, colors, ...chosen };
  if (options.colors) options.stylize = terminal().colorize;
  return new Printer(options, inspect).show(value);
}

inspect.custom = Symbol.for('nodejs.util.inspect.custom');
for (const name of ['colors', 'styles']) defineLazy(inspect, name, () => terminal()[name]);
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaults,
  set(options) {
    require('internal/validate').validateObject(options, 'options');
    Object.assign(defaults, options);
  },
});

exports.inspect = inspect;
