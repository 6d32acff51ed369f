// The names that a CommonJS module exports, read from its text by the lexer that Node uses.
'use strict';

const builtins = require('internal/builtins');
const { Module } = require('internal/modules/commonjs');

const files = binding('modules');

const lexer = { exports: {} };
binding('builtins').compileWebjar('cjs-module-lexer/1.4.3/lexer.js')(lexer.exports, null, lexer);

const known = new Map();

function scan(source) {
  try {
    return lexer.exports.parse(source);
  } catch {
    // Running the module reports what is wrong with it.
    return { exports: [], reexports: [] };
  }
}

function reexported(specifier, filename) {
  if (builtins.isBuiltin(specifier)) return [];
  let target;
  try {
    target = Module.createRequire(filename).resolve(specifier);
  } catch {
    // It may be in a branch that never runs.
    return [];
  }
  return /\.(json|node)$/.test(target) ? [] : exports.of(target, files.read(target));
}

exports.of = function of(filename, source) {
  if (!known.has(filename)) {
    const found = scan(source);
    const names = new Set(found.exports);
    known.set(filename, names);
    for (const specifier of found.reexports) {
      for (const name of reexported(specifier, filename)) names.add(name);
    }
  }
  return known.get(filename);
};
