// CommonJS: the cache, the module objects and their `require`. Java finds and compiles the files.
'use strict';

const builtins = require('internal/builtins');
const hooks = require('internal/modules/hooks');

const native = binding('modules');
const errors = () => require('internal/errors');
const formats = () => require('internal/modules/formats');
const { parse } = JSON;

const WRAPPER = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];

/** A host's timeout runs no finally, so a module that it has stopped is known by when it began. */
const began = new WeakMap();
const { stops } = binding('builtins');

/** For each module, the files that its specifiers led to. */
const resolutions = new WeakMap();

/** Text and format that an import or a hook has already got, by file name. */
const supplied = new Map();

let isPreloading = false;

function Module(id = '', parent = undefined) {
  this.id = id;
  this.path = id === '.' ? id : native.directoryOf(id);
  this.exports = {};
  this.filename = null;
  this.loaded = false;
  this.children = [];
  this.paths = [];
  Object.defineProperty(this, 'parent', { value: parent, writable: true, configurable: true });
  if (native.flags['--pending-deprecation'])
    require('internal/pending-deprecation').watchParent(this);
  parent?.children?.push(this);
}

Module.prototype.require = function (specifier) {
  checkSpecifier(specifier, 'id');
  const tracing = builtins.tracing?.require;
  if (!tracing?.hasSubscribers) return Module._load(specifier, this, false);
  return tracing.traceSync(
    Module._load,
    { parentFilename: this.filename, id: specifier },
    Module,
    specifier,
    this,
    false,
  );
};

Object.defineProperty(Module.prototype, 'isPreloading', { get: () => isPreloading });

Module.prototype.load = function (filename) {
  locate(this, filename);
  Module._extensions[extensionOf(filename)](this, filename);
  this.loaded = true;
};

/** Without a `format`, text that only parses as an ES module is one. */
Module.prototype._compile = function (given, filename, declared) {
  const { format, source } = declared?.endsWith('typescript')
    ? formats().asJavaScript({ format: declared, source: given }, filename)
    : { format: declared, source: given };
  const body = format === 'module' ? undefined : compile(source, filename, format === undefined);
  if (body === undefined) return runEsModule(this, source, filename);
  const directory = native.directoryOf(filename);
  return body.call(this.exports, this.exports, requireFor(this), this, filename, directory);
};

// The underscored members are undocumented, but packages that hook `require` replace them.
Module._cache = Object.create(null);
Module._pathCache = Object.create(null);
Module.wrapper = [...WRAPPER];
Module.wrap = wrap;
Module._nodeModulePaths = (directory) => native.packageRoots(directory);

Module._extensions = Object.assign(Object.create(null), {
  '.js'(module, filename) {
    const { format, source } = read(filename, declaredFormat(filename));
    if (format === 'json') module.exports = parseJson(source, filename);
    else module._compile(source, filename, format);
  },
  '.json'(module, filename) {
    module.exports = parseJson(read(filename, 'json').source, filename);
  },
  '.node'(module, filename) {
    throw formats().addonRefused(filename);
  },
});

Module._resolveFilename = function (specifier, parent, isMain, options) {
  if (isMain && native.flags['--preserve-symlinks-main'] && Module._stat(specifier) === 0)
    return specifier;
  if (builtins.isBuiltin(specifier)) return specifier;
  const extensions = Object.keys(Module._extensions);
  for (const { path, paths } of origins(parent, options?.paths)) {
    const roots = [...paths, ...Module.globalPaths];
    const filename = native.resolve(specifier, path, roots, extensions);
    if (filename !== undefined) return filename;
  }
  throw notFound(specifier, parent);
};

Module._stat = (path) => (native.isDirectory(path) ? 1 : require('fs').existsSync(path) ? 0 : -2);

Module._findPath = function (specifier, paths) {
  const extensions = Object.keys(Module._extensions);
  for (const path of paths?.length ? paths : ['.']) {
    const filename = native.resolve(specifier, path, [path], extensions);
    if (filename !== undefined) return filename;
  }
  return false;
};

Module._initPaths = function () {
  const { NODE_PATH = '', HOME } = process.env;
  const listed = NODE_PATH.split(process.platform === 'win32' ? ';' : ':').filter(Boolean);
  const personal = HOME ? [`${HOME}/.node_modules`, `${HOME}/.node_libraries`] : [];
  Module.globalPaths = [...listed, ...personal];
};
Module._initPaths();

Module._load = function (specifier, parent, isMain) {
  const filename = hooks.any()
    ? resolveWithHooks(specifier, parent, isMain)
    : resolveOnce(specifier, parent, isMain);
  if (filename.startsWith('node:')) return builtins.load(filename);
  const cached = Module._cache[filename];
  if (cached === undefined || (!cached.loaded && began.get(cached) < stops())) {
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

function run(filename, parent, isMain) {
  const module = new Module(isMain ? '.' : filename, parent);
  if (isMain) process.mainModule = module;
  Module._cache[filename] = module;
  began.set(module, stops());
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
  if (specifier.startsWith('node:')) return specifier;
  if (!parent) return Module._resolveFilename(specifier, parent, isMain);
  if (!resolutions.has(parent)) resolutions.set(parent, new Map());
  const known = resolutions.get(parent);
  if (!known.has(specifier) || Module._cache[known.get(specifier)] === undefined) {
    known.set(specifier, Module._resolveFilename(specifier, parent, isMain));
  }
  return known.get(specifier);
}

function resolveWithHooks(specifier, parent, isMain) {
  const parentURL = parent?.filename ? native.toUrl(parent.filename) : undefined;
  const context = { conditions: native.conditions('require'), importAttributes: {}, parentURL };
  const { url } = hooks.resolve(specifier, context, (wanted) => {
    const found = Module._resolveFilename(wanted, parent, isMain);
    return {
      url: builtins.isBuiltin(found) ? found.replace(/^(node:)?/, 'node:') : native.toUrl(found),
    };
  });
  return url.startsWith('file:') ? native.toPath(url) : url;
}

/** Where a search starts: at each of `directories` if given, or else at the parent. */
function origins(parent, directories) {
  if (directories === undefined) {
    const path = parent?.filename ? native.directoryOf(parent.filename) : '.';
    return [{ path, paths: parent?.paths ?? [] }];
  }
  if (!Array.isArray(directories)) throw errors().invalidArgValue('options.paths', directories);
  if (directories.some((path) => typeof path !== 'string')) {
    throw errors().invalidArgType('paths', 'an array of strings', directories);
  }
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

function declaredFormat(filename) {
  if (filename.endsWith('.js')) return native.packageType(filename) || undefined;
  const format = formats().declared(filename);
  return format === 'unknown' ? undefined : format;
}

function read(filename, format) {
  if (supplied.has(filename)) return supplied.get(filename);
  const fromFile = (file) => ({ format, source: native.read(file) });
  const loaded = hooks.any()
    ? hooks.load(native.toUrl(filename), { format }, (url) => fromFile(native.toPath(url)))
    : fromFile(filename);
  return { format: loaded.format ?? undefined, source: loaded.source };
}

function parseJson(text, filename) {
  try {
    return parse(text);
  } catch (error) {
    throw new SyntaxError(`${filename}: ${error.message}`, { cause: error });
  }
}

function wrap(source) {
  return Module.wrapper[0] + source + Module.wrapper[1];
}

/** Gives the module's function, or undefined if the text may be an ES module and is one. */
function compile(source, filename, mayBeEsModule) {
  if (process.sourceMapsEnabled) require('internal/source-maps/registry').note(filename, source);
  if (Module.wrap !== wrap || WRAPPER.some((part, i) => part !== Module.wrapper[i])) {
    return native.evaluate(Module.wrap(source), filename);
  }
  try {
    return native.compile(source, filename);
  } catch (error) {
    if (mayBeEsModule && formats().isEsModule(source, error)) return undefined;
    throw require('internal/parse-errors').inTermsOf(source, filename, error);
  }
}

function runEsModule(module, source, filename) {
  if (module === process.mainModule) {
    delete process.mainModule;
    delete Module._cache[filename];
    require('internal/main').runModule(native.toUrl(filename));
  } else {
    require('internal/modules/hints').aboutRequire(filename, source, module.parent?.filename);
    const { requireModule } = require('internal/modules/esm');
    module.exports = requireModule(filename, source, module.parent?.filename);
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
    const isRelative = /^\.\.?([\\/]|$)/.test(specifier);
    return isRelative ? [module.path] : [...module.paths, ...Module.globalPaths];
  };
  require.main = process.mainModule;
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

function pathOf(location) {
  const url = location?.href ?? location;
  if (typeof url !== 'string' || !url.startsWith('file:')) return location;
  return native.toPath(url) + (url.endsWith('/') ? '/' : '');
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

/** Runs a module for `import`, which has read it. */
function loadImported(filename, source, isMain) {
  if (Module._cache[filename] !== undefined) return Module._cache[filename].exports;
  supplied.set(filename, { format: 'commonjs', source });
  try {
    return run(filename, undefined, isMain);
  } finally {
    supplied.delete(filename);
  }
}

function preload(specifiers, from) {
  const requireHere = Module.createRequire(from);
  isPreloading = true;
  try {
    for (const specifier of specifiers) requireHere(specifier);
  } finally {
    isPreloading = false;
  }
}

module.exports = { Module, compile, loadImported, parseJson, preload };
