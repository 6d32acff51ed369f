// The global console. Lines of plain values are printed here; all else loads the formatter.
'use strict';

const { defineLazy } = require('internal/lazy');
const stdio = require('internal/stdio');

const DESCRIPTORS = { log: 1, info: 1, debug: 1, warn: 2, error: 2 };
const OTHER_METHODS =
  'dir time timeEnd timeLog trace assert clear count countReset group groupCollapsed groupEnd ' +
  'table dirxml';

const console = {};
let methods;

/** Test runners and loggers point the console at streams of their own. */
const redirected = [];

function print(fd, text) {
  if (redirected[fd]) stdio.writeQuietly(redirected[fd], text);
  else stdio.print(fd, text);
}

function complete() {
  const optionsFor = (fd) => ({ colors: stdio.isColored(fd) });
  methods ??= require('internal/console/methods').methodsFor(console, { print, optionsFor });
  return methods;
}

function isPlain(value) {
  const type = typeof value;
  if (type === 'number') return !Object.is(value, -0);
  return type === 'string' || type === 'boolean' || type === 'undefined' || value === null;
}

function plainLine(fd, values) {
  if (values.some((value) => typeof value !== 'string') && stdio.isColored(fd)) return undefined;
  const isTemplate = values.length > 1 && typeof values[0] === 'string' && values[0].includes('%');
  return !isTemplate && values.every(isPlain) ? values.map(String).join(' ') : undefined;
}

for (const [name, fd] of Object.entries(DESCRIPTORS)) {
  console[name] = {
    [name](...values) {
      // Once the rest is loaded, a group may be open.
      const line =
        methods === undefined && !stdio.onConsoleCall ? plainLine(fd, values) : undefined;
      if (line === undefined) complete()[name](...values);
      else print(fd, `${line}\n`);
    },
  }[name];
}
for (const name of OTHER_METHODS.split(' ')) defineLazy(console, name, () => complete()[name]);
defineLazy(console, 'Console', () => require('internal/console/class'));
for (const [name, fd] of Object.entries({ stdout: 1, stderr: 2 })) {
  Object.defineProperty(console, `_${name}`, {
    get: () => redirected[fd] ?? process[name],
    set(stream) {
      redirected[fd] = stream;
    },
    configurable: true,
  });
}
Object.defineProperty(console, Symbol.toStringTag, { value: 'console', configurable: true });

module.exports = console;
