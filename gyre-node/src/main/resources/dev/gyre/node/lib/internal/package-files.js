// Loads the CommonJS files of a package that a built-in is made from, out of its jar.
'use strict';

const { stops } = binding('builtins');

function resolve(from, request) {
  const segments = from.split('/').slice(0, -1);
  for (const segment of request.split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/**
 * Gives the function that loads a file by its path without extension. `compile(id)` gives that
 * file's function, and `external(name)` a package that it asks for.
 */
exports.loaderFor = function loaderFor({ compile, external, locate = (id) => id, loaded }) {
  const modules = new Map();
  return function load(id) {
    const known = modules.get(id);
    // A host's timeout runs no catch, so a file that it has stopped is known by when it began.
    if (known !== undefined && (known.began === undefined || known.began === stops()))
      return known.exports;
    const body = compile(id);
    const module = { exports: {}, began: stops() };
    // Some files ask for the same one again in each call.
    const resolved = Object.create(null);
    const requireHere = (request) =>
      request.startsWith('.')
        ? load((resolved[request] ??= locate(resolve(id, request))))
        : external(request);
    modules.set(id, module);
    try {
      body.call(module.exports, module.exports, requireHere, module);
    } catch (error) {
      modules.delete(id);
      throw error;
    }
    loaded?.(id, module.exports);
    module.began = undefined;
    return module.exports;
  };
};
