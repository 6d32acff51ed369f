// The CommonJS `Module`, with the functions that Node offers on it.
'use strict';

const builtins = require('internal/builtins');
const { Module } = require('internal/modules/commonjs');
const { codedError, invalidArgType, invalidArgValue, unsupported } = require('internal/errors');
const { validateBoolean, validateObject, validateString } = require('internal/validate');

const files = binding('modules');

const compileCacheStatus = Object.freeze({
  FAILED: 0,
  ENABLED: 1,
  ALREADY_ENABLED: 2,
  DISABLED: 3,
});
const sourceMaps = () => require('internal/source-maps/registry');

function findPackageJSON(specifier, base) {
  if (specifier === undefined) throw require('internal/errors').missingArgs('specifier');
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
  sourceMaps().setSupport(enabled, options);
}

function stripTypeScriptTypes(code, options = {}) {
  validateString(code, 'code');
  validateObject(options, 'options');
  const { mode = 'strip', sourceMap = false, sourceUrl } = options;
  if (mode !== 'strip' && mode !== 'transform') {
    throw invalidArgValue('options.mode', mode, "must be one of: 'strip', 'transform'");
  }
  if (sourceMap) throw unsupported('a source map from stripTypeScriptTypes');
  const stripped = require('internal/modules/typescript').strip(code, sourceUrl ?? '[source]');
  return sourceUrl ? `${stripped}\n\n//# sourceURL=${sourceUrl}` : stripped;
}

module.exports = Object.assign(Module, {
  Module,
  builtinModules: Object.freeze([...builtins.names]),
  isBuiltin: builtins.isBuiltin,
  findPackageJSON,
  registerHooks: (hooks) => require('internal/modules/hooks').register(hooks),
  register: (...args) => require('internal/modules/hooks-thread').register(...args),
  findSourceMap: (path) => sourceMaps().find(path),
  getSourceMapsSupport: () => sourceMaps().support(),
  setSourceMapsSupport,
  stripTypeScriptTypes,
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
});

require('internal/lazy').defineLazy(Module, 'SourceMap', () =>
  require('internal/source-maps/source-map'),
);
