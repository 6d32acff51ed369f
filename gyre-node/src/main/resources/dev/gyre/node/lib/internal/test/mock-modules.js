// mock.module: hooks that lead `import` and `require` of a module to a stand-in.
'use strict';

const builtins = require('internal/builtins');
const { codedError } = require('internal/errors');
const hooks = require('internal/modules/hooks');
const { validateObject, validateString } = require('internal/validate');

const files = binding('modules');

/** By the original's URL. */
const mocks = new Map();
let lastNumber = 0;

/** The stand-in is a module of the kind that a host defines, so both loaders know it. */
function standIn({ defaultExport, namedExports = {} }) {
  const name = `gyre:mock/${++lastNumber}`;
  const isObject = Object(defaultExport) === defaultExport;
  const hasNames = Object.keys(namedExports).length > 0;
  const properties = Object.getOwnPropertyDescriptors(namedExports);
  builtins.define(
    name,
    hasNames || defaultExport === undefined
      ? Object.defineProperties(isObject ? defaultExport : {}, properties)
      : defaultExport,
  );
  return `node:${name}`;
}

function resolve(specifier, context, next) {
  const found = next(specifier);
  const mock = mocks.get(found.url);
  if (mock === undefined) return found;
  return { url: mock.cache ? (mock.url ??= standIn(mock)) : standIn(mock) };
}

exports.mock = function mock(specifier, caller, options = {}) {
  if (!(specifier instanceof URL)) validateString(specifier, 'specifier');
  validateObject(options, 'options');
  if (lastNumber === 0) {
    lastNumber++;
    hooks.register({ resolve });
  }
  const { default: exportedDefault, ...exportedNames } = options.exports ?? {};
  const { cache, defaultExport = exportedDefault, namedExports = exportedNames } = options;
  validateObject(namedExports, 'options.namedExports');
  const { url } = require('internal/modules/resolve').resolve(
    `${specifier}`,
    caller.startsWith('file:') ? caller : files.toUrl(caller),
    {},
  );
  if (url.startsWith('node:gyre:mock/')) {
    throw codedError(
      Error,
      'ERR_INVALID_STATE',
      `Invalid state: Cannot mock '${specifier}'. The module is already mocked.`,
    );
  }
  const entry = { cache, defaultExport, namedExports };
  mocks.set(url, entry);
  return { restore: () => void (mocks.get(url) === entry && mocks.delete(url)) };
};
