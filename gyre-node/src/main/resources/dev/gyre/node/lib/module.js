// The CommonJS `Module`, with the functions that Node offers on it.
'use strict';

const builtins = require('internal/builtins');
const { Module } = require('internal/modules/commonjs');
const { codedError, defineUnsupported, invalidArgType, unsupported } = require('internal/errors');
const { validateBoolean, validateObject } = require('internal/validate');

const files = binding('modules');

const compileCacheStatus = Object.freeze({
  FAILED: 0,
  ENABLED: 1,
  ALREADY_ENABLED: 2,
  DISABLED: 3,
});
const noSourceMaps = Object.freeze({ enabled: false, nodeModules: false, generatedCode: false });

function findPackageJSON(specifier, base) {
  const location = base?.href ?? base ?? `${files.toUrl('.')}/`;
  if (typeof location !== 'string') throw invalidArgType('base', 'of type string', base);
  const parent = location.startsWith('file:') ? location : files.toUrl(location);
  const wanted = `${specifier}`;
  if (/^(\.{0,2}\/|\.{1,2}$|file:)/.test(wanted)) {
    return files.manifestOf(files.toPath(new URL(wanted, parent).href));
  }
  const [name] = /^(@[^/]*\/)?[^/]*/.exec(wanted);
  const from = files.toPath(new URL('.', parent).href);
  const found = files.packageRoots(from).find((root) => files.isDirectory(`${root}/${name}`));
  if (found !== undefined) return files.manifestOf(`${found}/${name}`);
  const message = `Cannot find package '${name}' imported from ${files.toPath(parent)}`;
  throw codedError(Error, 'ERR_MODULE_NOT_FOUND', message);
}

function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  for (const name of ['nodeModules', 'generatedCode']) {
    if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
  }
  if (enabled) throw unsupported('source maps in stack traces');
}

module.exports = Object.assign(Module, {
  Module,
  builtinModules: Object.freeze([...builtins.names]),
  isBuiltin: builtins.isBuiltin,
  findPackageJSON,
  registerHooks: (hooks) => require('internal/modules/hooks').register(hooks),
  runMain: (path = process.argv[1]) => require('internal/main').runFile(files.absolute(path)),
  syncBuiltinESMExports: () => require('internal/modules/facades').syncBuiltins(),

  // Tools ask for these in passing, and Node's own API has a way to say no.
  constants: Object.freeze({ compileCacheStatus }),
  enableCompileCache: () => ({
    status: compileCacheStatus.FAILED,
    message: 'Gyre keeps no compiled code on disk',
  }),
  flushCompileCache() {},
  getCompileCacheDir() {},
  findSourceMap() {},
  getSourceMapsSupport: () => noSourceMaps,
  setSourceMapsSupport,
});

defineUnsupported(Module, 'module', ['register', 'SourceMap', 'stripTypeScriptTypes']);
