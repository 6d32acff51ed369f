// Loads the files of the readable-stream package, with Gyre's modules as its dependencies.
'use strict';

const ROOT = 'readable-stream/4.7.0/lib/';

const { stops } = binding('builtins');
const modules = new Map();

function resolve(from, request) {
  const segments = from.split('/').slice(0, -1);
  for (const segment of request.split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** The package keeps an error's code on its prototype; Node's errors own theirs and show it. */
function adoptErrors({ codes }) {
  for (const [code, Original] of Object.entries(codes)) {
    codes[code] = function StreamError(...args) {
      // Node 24 takes any view of memory as a chunk, and says so.
      const message = new Original(...args).message.replace(
        'Buffer or Uint8Array. Received',
        'Buffer, TypedArray, or DataView. Received',
      );
      return require('internal/errors').codedError(Object.getPrototypeOf(Original), code, message);
    };
  }
}

/** `id` is a path below the package's lib folder, without extension. */
function load(id) {
  const known = modules.get(id);
  // A host's timeout runs no catch, so a file that it has stopped is known by when it began.
  if (known !== undefined && (known.began === undefined || known.began === stops()))
    return known.exports;
  const body = binding('builtins').compileWebjar(`${ROOT}${id}.js`);
  const module = { exports: {}, began: stops() };
  // The constructor of every stream asks for './duplex' again.
  const resolved = Object.create(null);
  // It asks for 'process/' and 'string_decoder/', to get npm's copies and not the built-ins.
  const requireHere = (request) =>
    request.startsWith('.')
      ? load((resolved[request] ??= resolve(id, request)))
      : require(request.replace('/', ''));
  modules.set(id, module);
  try {
    body.call(module.exports, module.exports, requireHere, module);
  } catch (error) {
    modules.delete(id);
    throw error;
  }
  if (id === 'ours/errors') adoptErrors(module.exports);
  module.began = undefined;
  return module.exports;
}

exports.load = load;
