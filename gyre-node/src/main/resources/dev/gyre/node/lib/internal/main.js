// Starts the main program: a file, or the text of -e or -p.
'use strict';

const { defineLazy } = require('internal/lazy');

const native = binding('modules');

const EVAL = '[eval]';

exports.runScript = function runScript(path) {
  const absolute = native.absolute(path);
  process.argv.splice(1, 0, absolute);
  require('module')._load(absolute, null, true);
};

exports.runSource = function runSource(text, print) {
  exposeModuleScope(native.absolute(EVAL));
  exposeBuiltins();
  const result = native.evaluate(text, EVAL);
  // Printed last, so that a promise shows how it settled.
  if (print) process.once('exit', () => require('console').log(result));
};

/** Text has no function around it, so what a module gets as parameters it gets as globals. */
function exposeModuleScope(filename) {
  let own;
  const ownModule = () => (own ??= evalModule(filename));
  Object.assign(globalThis, { __filename: EVAL, __dirname: '.' });
  defineLazy(globalThis, 'module', ownModule);
  defineLazy(globalThis, 'exports', () => ownModule().exports);
  defineLazy(globalThis, 'require', () => require('module').createRequire(filename));
}

function evalModule(filename) {
  const Module = require('module');
  const module = new Module(EVAL);
  return Object.assign(module, { filename, paths: Module._nodeModulePaths(module.path) });
}

function exposeBuiltins() {
  for (const id of require('internal/builtins').names) {
    if (!id.includes('/') && !id.includes(':') && !(id in globalThis)) {
      defineLazy(globalThis, id, () => require('internal/builtins').load(id), false);
    }
  }
}
