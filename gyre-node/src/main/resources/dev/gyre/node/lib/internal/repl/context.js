// The scope in which the REPL's input runs, and the names that it offers for completion.
'use strict';

const vm = require('vm');
const builtins = require('internal/builtins');
const { defineLazy } = require('internal/lazy');

const PLAIN = { displayErrors: false };

const run = (script, context) =>
  context === globalThis ? script.runInThisContext(PLAIN) : script.runInContext(context, PLAIN);

function newContext(output) {
  const context = vm.createContext();
  const own = new Set(vm.runInContext('Object.getOwnPropertyNames(globalThis)', context));
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!own.has(name)) defineLazy(context, name, () => globalThis[name], false);
  }
  context.global = context;
  context.console = new (require('console').Console)(output);
  return context;
}

function createContext(useGlobal, output) {
  const context = useGlobal ? globalThis : newContext(output);
  const Module = require('module');
  defineLazy(
    context,
    'require',
    () => Module.createRequire(require('path').resolve('repl')),
    false,
  );
  defineLazy(context, 'module', () => new Module('<repl>'), false);
  for (const id of builtins.names) {
    if (!/[/:]/.test(id) && !(id in context))
      defineLazy(context, id, () => builtins.load(id), false);
  }
  return context;
}

/** Completes a dotted path. Only such a path is evaluated, so no function is called. */
function completions(line, context) {
  const [stem, path = '', start] = /(?:(?<![\w$.])((?:[\w$]+\.)+))?([\w$]*)$/.exec(line);
  const names = new Set();
  try {
    const target = path === '' ? context : run(new vm.Script(path.slice(0, -1)), context);
    for (let object = Object(target); object !== null; object = Object.getPrototypeOf(object)) {
      for (const name of Object.getOwnPropertyNames(object)) names.add(name);
    }
  } catch {
    // There is no such value, and so nothing to offer.
  }
  const matches = [...names].filter(
    (name) => name.startsWith(start) && /^[A-Za-z_$][\w$]*$/.test(name),
  );
  return [matches.sort().map((name) => path + name), stem];
}

module.exports = { completions, createContext, run };
