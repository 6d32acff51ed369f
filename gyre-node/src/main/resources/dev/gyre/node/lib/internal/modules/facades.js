// Built-in, CommonJS and JSON modules, in the shape of ES modules.
'use strict';

const builtins = require('internal/builtins');

const engine = binding('esm');
const files = binding('modules');

const builtinUpdates = [];

/**
 * Named exports hold what the properties held when the module had run. A getter is called only
 * when its name is imported, since most of a built-in's getters load more code.
 */
function facade(url, names, run) {
  let exported;
  let properties;
  const capture = () => {
    exported = run();
    properties = Object.setPrototypeOf(Object.getOwnPropertyDescriptors(exported ?? {}), null);
  };
  const read = (name) => {
    if (name === 'default' || name === 'module.exports') return exported;
    const property = properties[name];
    if (property === undefined || Object.hasOwn(property, 'value')) return property?.value;
    try {
      return exported[name];
    } catch {
      // As in Node: one getter that throws does not spoil the other exports.
      return undefined;
    }
  };
  const record = engine.facade(url, names, capture, read);
  const update = () => {
    capture();
    engine.refresh(record);
  };
  return { record, update };
}

function builtin(url) {
  const exported = builtins.load(url);
  const { record, update } = facade(
    url,
    () => Object.keys(exported ?? {}),
    () => exported,
  );
  builtinUpdates.push(update);
  return record;
}

function commonJs(url, source, isMain) {
  const filename = url.startsWith('file:') ? files.toPath(url) : url;
  const names = () => ['module.exports', ...require('internal/modules/names').of(filename, source)];
  const run = () => require('internal/modules/commonjs').loadImported(filename, source, isMain);
  return facade(url, names, run).record;
}

/** `require` and `import` share one object, unless a query or fragment asks for another. */
function json(url, source) {
  const { Module, parseJson } = require('internal/modules/commonjs');
  const filename = /^file:[^?#]*$/.test(url) ? files.toPath(url) : undefined;
  const cached = filename && Module._cache[filename];
  const value = cached?.loaded ? cached.exports : parseJson(source, filename ?? url);
  if (filename && !cached) {
    const fields = { filename, exports: value, loaded: true };
    Module._cache[filename] = Object.assign(new Module(filename), fields);
  }
  return engine.facade(url, Array, Object, () => value);
}

exports.create = function create(format, url, source, isMain) {
  if (format === 'builtin') return builtin(url);
  return format === 'json' ? json(url, source) : commonJs(url, source, isMain);
};

exports.syncBuiltins = () => builtinUpdates.forEach((update) => update());
