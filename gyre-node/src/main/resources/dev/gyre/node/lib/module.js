// CommonJS: the cache, the module objects and their `require`. Java finds and compiles the files.
'use strict';

const builtins = require('internal/builtins');

const native = binding('modules');
const errors = () => require('internal/errors');
const parseJson = JSON.parse;

/** For each module, the files that its specifiers led to. */
const resolutions = new WeakMap();

function Module(id = '', parent = undefined) {
  this.id = id;
  this.path = id === '.' ? id : native.directoryOf(id);
  this.exports = {};
  this.filename = null;
  this.loaded = false;
  this.children = [];
  this.paths = [];
  Object.defineProperty(this, 'parent', { value: parent, writable: true, configurable: true });
  parent?.children?.push(this);
}

Module.prototype.require = function (specifier) {
  checkSpecifier(specifier, 'id');
  return Module._load(specifier, this, false);
};

Module.prototype.load = function (filename) {
  locate(this, filename);
  Module._extensions[extensionOf(filename)](this, filename);
  this.loaded = true;
};

Module.prototype._compile = function (source, filename) {
  const body = compile(source, filename);
  const directory = native.directoryOf(filename);
  return body.call(this.exports, this.exports, requireFor(this), this, filename, directory);
};

// The underscored members are undocumented, but packages that hook `require` replace them.
Module._cache = Object.create(null);
Module._nodeModulePaths = (directory) => native.packageRoots(directory);

Module._extensions = Object.assign(Object.create(null), {
  '.js'(module, filename) {
    if (native.isEsModule(filename)) throw esModuleRefused(filename);
    module._compile(native.read(filename), filename);
  },
  '.json'(module, filename) {
    const text = native.read(filename);
    try {
      module.exports = parseJson(text);
    } catch (error) {
      throw new SyntaxError(`${filename}: ${error.message}`, { cause: error });
    }
  },
  '.node'(module, filename) {
    throw errors().unsupported(`native addons: ${filename}`);
  },
});

Module._resolveFilename = function (specifier, parent, isMain, options) {
  if (builtins.isBuiltin(specifier)) return specifier;
  const extensions = Object.keys(Module._extensions);
  for (const { path, paths } of origins(parent, options?.paths)) {
    const roots = [...paths, ...Module.globalPaths];
    const filename = native.resolve(specifier, path, roots, extensions);
    if (filename !== undefined) return filename;
  }
  throw notFound(specifier, parent);
};

Module._load = function (specifier, parent, isMain) {
  if (specifier.startsWith('node:')) return builtins.load(specifier);
  const filename = resolveOnce(specifier, parent, isMain);
  const cached = Module._cache[filename];
  if (cached === undefined) {
    return builtins.isBuiltin(filename) ? builtins.load(filename) : run(filename, parent, isMain);
  }
  if (parent?.children?.includes(cached) === false) parent.children.push(cached);
  return cached.exports;
};

Module.createRequire = function createRequire(location) {
  const filename = pathOf(location);
  if (typeof filename !== 'string' || !require('path').isAbsolute(filename)) {
    throw errors().invalidArgValue('filename', location, 'must be a file URL or an absolute path');
  }
  const module = new Module(filename);
  locate(module, filename.endsWith('/') ? `${filename}noop.js` : filename);
  return requireFor(module);
};

Module.builtinModules = Object.freeze([...builtins.names]);
Module.globalPaths = (process.env.NODE_PATH ?? '')
  .split(process.platform === 'win32' ? ';' : ':')
  .filter(Boolean);
Module.isBuiltin = builtins.isBuiltin;
Module.Module = Module;

function run(filename, parent, isMain) {
  const module = new Module(isMain ? '.' : filename, parent);
  if (isMain) process.mainModule = module;
  Module._cache[filename] = module;
  // A module that fails is forgotten, so that the next `require` tries afresh.
  let failed = true;
  try {
    module.load(filename);
    failed = false;
  } finally {
    if (failed) {
      delete Module._cache[filename];
      if (parent?.children) parent.children = parent.children.filter((child) => child !== module);
    }
  }
  return module.exports;
}

/** A `require` in a hot function must not search the disk each time. */
function resolveOnce(specifier, parent, isMain) {
  if (!parent) return Module._resolveFilename(specifier, parent, isMain);
  if (!resolutions.has(parent)) resolutions.set(parent, new Map());
  const known = resolutions.get(parent);
  if (!known.has(specifier) || Module._cache[known.get(specifier)] === undefined) {
    known.set(specifier, Module._resolveFilename(specifier, parent, isMain));
  }
  return known.get(specifier);
}

/** Where a search starts: at each of `directories` if given, or else at the parent. */
function origins(parent, directories) {
  if (directories === undefined) {
    const path = parent?.filename ? native.directoryOf(parent.filename) : '.';
    return [{ path, paths: parent?.paths ?? [] }];
  }
  if (!Array.isArray(directories)) throw errors().invalidArgValue('options.paths', directories);
  return directories.map((path) => ({ path, paths: native.packageRoots(path) }));
}

function locate(module, filename) {
  module.filename = filename;
  module.path = native.directoryOf(filename);
  module.paths = native.packageRoots(module.path);
}

/** The longest registered extension that the name ends with. */
function extensionOf(filename) {
  const matching = Object.keys(Module._extensions).filter((ending) => filename.endsWith(ending));
  return matching.sort((a, b) => b.length - a.length)[0] ?? '.js';
}

function compile(source, filename) {
  try {
    return native.compile(source, filename);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const parseErrors = require('internal/parse-errors');
    if (parseErrors.isEsModuleSyntax(error)) throw esModuleRefused(filename);
    throw parseErrors.inTermsOf(source, filename, error);
  }
}

function requireFor(module) {
  function require(specifier) {
    return module.require(specifier);
  }
  require.resolve = function resolve(specifier, options) {
    checkSpecifier(specifier, 'request');
    return Module._resolveFilename(specifier, module, false, options);
  };
  require.resolve.paths = function paths(specifier) {
    checkSpecifier(specifier, 'request');
    if (builtins.isBuiltin(specifier)) return null;
    const isRelative = /^\.\.?(\/|$)/.test(specifier);
    return isRelative ? [module.path] : [...module.paths, ...Module.globalPaths];
  };
  require.main = process.mainModule;
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

function pathOf(location) {
  const url = location?.href ?? location;
  const isFileUrl = typeof url === 'string' && url.startsWith('file:///');
  return isFileUrl ? decodeURIComponent(url.slice('file://'.length)) : location;
}

function checkSpecifier(specifier, name) {
  if (typeof specifier !== 'string') {
    throw errors().invalidArgType(name, 'of type string', specifier);
  }
  if (specifier === '') {
    throw errors().invalidArgValue(name, specifier, 'must be a non-empty string');
  }
}

function notFound(specifier, parent) {
  const requireStack = [];
  for (let at = parent; at; at = at.parent) requireStack.push(at.filename ?? at.id);
  const lines = [`Cannot find module '${specifier}'`];
  if (parent) lines.push('Require stack:', ...requireStack.map((file) => `- ${file}`));
  return Object.assign(new Error(lines.join('\n')), { code: 'MODULE_NOT_FOUND', requireStack });
}

function esModuleRefused(filename) {
  return errors().unsupported(`ES modules, only CommonJS: ${filename}`);
}

module.exports = Module;
