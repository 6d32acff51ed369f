// Starts the main program: a file, the text of -e or -p, or standard input. Also the way in for a
// host that loads packages itself. It has no regular expression, since the first takes 10 ms to parse.
'use strict';

const { defineLazy } = require('internal/lazy');

const native = binding('modules');
const { flags } = native;

const commonJs = () => require('internal/modules/commonjs');
const esm = () => require('internal/modules/esm');
const formats = () => require('internal/modules/formats');
const lifecycle = () => require('internal/lifecycle');

const EVAL = '[eval]';
const STDIN = '[stdin]';
const WORKER_EVAL = '[worker eval]';

exports.runScript = function runScript(path) {
  const absolute = native.absolute(path);
  process.argv.splice(1, 0, absolute);
  start(() => (flags['--check'] ? checkFile(absolute) : exports.runFile(absolute)));
};

exports.runSource = (text, print) => start(() => runText(text, EVAL, print));

exports.runStdin = function runStdin(print) {
  const input = require('fs').readFileSync(0, 'utf8');
  const text = input.startsWith('\uFEFF') ? input.slice(1) : input;
  const type = flags['--input-type']?.at(-1);
  start(() => (flags['--check'] ? check(text, STDIN, type) : runText(text, STDIN, print)));
};

exports.runRepl = () => start(() => require('internal/repl/command').run());

exports.runWorker = function runWorker({ path, url, source }) {
  if (path !== undefined) return exports.runScript(path);
  if (url !== undefined) return start(() => exports.runModule(url));
  process.argv.splice(1, 0, WORKER_EVAL);
  return start(() => runText(source, WORKER_EVAL, false));
};

/** After --import the entry is an import too, so that the hooks which that has set are asked. */
exports.runFile = function runFile(absolute) {
  const { Module } = commonJs();
  const found =
    flags['--preserve-symlinks'] &&
    !flags['--preserve-symlinks-main'] &&
    Module._findPath(absolute);
  // That option is for every module but the entry.
  const path = found ? require('fs').realpathSync(found) : absolute;
  if (flags['--import'] || flags['--loader'])
    exports.runModule(native.toUrl(Module._findPath(path) || path));
  else Module._load(path, null, true);
};

/** Runs an ES module as the main program. */
exports.runModule = (url, source) => awaitMain(esm().runMain(url, source));

/**
 * The promise of what `specifier` offers from the working directory: the namespace of an ES module,
 * or the `exports` of any other. It is looked for as `require` would, and then as `import` would.
 */
exports.load = async function load(specifier) {
  const from = native.absolute('[host]');
  const requireHere = commonJs().Module.createRequire(from);
  let filename;
  try {
    filename = requireHere.resolve(specifier);
  } catch {
    return esm().importModule(specifier, from);
  }
  const isBuiltin = require('internal/builtins').isBuiltin(filename);
  const format = isBuiltin
    ? 'builtin'
    : (formats().declared(filename) ?? formats().detect(native.read(filename), filename));
  return format?.startsWith('module') || format === 'wasm'
    ? esm().importModule(native.toUrl(filename), from)
    : requireHere(filename);
};

let hasModuleScope = false;

/** Runs a host's script, in a global scope that has `require`. */
exports.evaluate = function evaluate(text) {
  if (!hasModuleScope) exposeModuleScope(EVAL);
  hasModuleScope = true;
  return native.evaluate(text, EVAL);
};

/** Makes `exported` what `require(name)` and `import name` give, ahead of any package. */
exports.define = (name, exported) => require('internal/builtins').define(name, exported);

/** Applies the command's options, then calls `run`. */
function start(run) {
  const { ownsProcess, threadId } = binding('process');
  if (process.env.NODE_CHANNEL_FD !== undefined && ownsProcess && threadId === 0) {
    require('internal/child/messaging').joinParent();
  }
  if (process.env.GYRE_WATCH_LIST !== undefined) require('internal/tools/watch').reportModules();
  if (Object.keys(flags).length === 0) return run();
  const pending = require('internal/modules/preload').apply();
  return pending === undefined ? run() : awaitMain(pending.then(run));
}

async function awaitMain(promise) {
  lifecycle().unsettled++;
  try {
    await promise;
  } catch (error) {
    lifecycle().uncaught(error, 'unhandledRejection');
  } finally {
    lifecycle().unsettled--;
  }
}

function checkFile(absolute) {
  const filename = commonJs().Module._resolveFilename(absolute, null, true);
  const file = { format: formats().declared(filename), source: native.read(filename) };
  const { format, source } = formats().asJavaScript(file, filename);
  check(source, filename, format);
}

function check(text, filename, declared) {
  if ((declared ?? formats().detect(text, filename)) === 'module') esm().check(text, filename);
  else commonJs().compile(text, filename);
}

function runText(given, name, print) {
  const declared = { format: flags['--input-type']?.at(-1), source: given };
  const { format: type, source: text } = declared.format
    ? formats().asJavaScript(declared, name)
    : declared;
  exposeBuiltins();
  if (type === 'module' || (type === undefined && isModuleText(text, name))) {
    if (print) {
      const message = '--print cannot be used with ESM input';
      throw require('internal/errors').codedError(Error, 'ERR_EVAL_ESM_CANNOT_PRINT', message);
    }
    const folder = native.toUrl('.');
    exports.runModule(`${folder}${folder.endsWith('/') ? '' : '/'}[eval1]`, text);
    return;
  }
  exposeModuleScope(name);
  const result = native.evaluate(text, name);
  // Printed last, so that a promise shows how it settled.
  if (print) process.once('exit', () => require('console').log(result));
}

/** Most text has none of these words, and is spared a second parse. */
function isModuleText(text, name) {
  const mayBe = ['import', 'export', 'await'].some((word) => text.includes(word));
  return mayBe && formats().detect(text, name) === 'module';
}

/** Text has no function around it, so what a module gets as parameters it gets as globals. */
function exposeModuleScope(name) {
  const filename = native.absolute(name);
  let own;
  const ownModule = () => (own ??= evalModule(name, filename));
  Object.assign(globalThis, { __filename: name, __dirname: '.' });
  defineLazy(globalThis, 'module', ownModule);
  defineLazy(globalThis, 'exports', () => ownModule().exports);
  defineLazy(globalThis, 'require', () => commonJs().Module.createRequire(filename));
}

function evalModule(name, filename) {
  const Module = require('module');
  const module = new Module(name);
  return Object.assign(module, { filename, paths: Module._nodeModulePaths(module.path) });
}

function exposeBuiltins() {
  // Here, as in Node, the module stands in front of the global of that name.
  defineLazy(globalThis, 'crypto', () => require('internal/builtins').load('crypto'));
  for (const id of require('internal/builtins').names) {
    if (!id.includes('/') && !id.includes(':') && id !== 'module' && !(id in globalThis)) {
      defineLazy(globalThis, id, () => require('internal/builtins').load(id), false);
    }
  }
}
