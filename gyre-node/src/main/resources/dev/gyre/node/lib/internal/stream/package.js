// Loads the files of the readable-stream package, with Gyre's modules as its dependencies.
'use strict';

const ROOT = 'readable-stream/4.7.0/lib/';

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

const load = require('internal/package-files').loaderFor({
  compile: (id) => binding('builtins').compileWebjar(`${ROOT}${id}.js`),
  // It asks for 'process/' and 'string_decoder/', to get npm's copies and not the built-ins.
  external: (request) => require(request.replace('/', '')),
  loaded: (id, exported) => id === 'ours/errors' && adoptErrors(exported),
});

/** Takes the name of a file in the package's folder of streams, without extension. */
exports.part = (name) => load(`internal/streams/${name}`);
