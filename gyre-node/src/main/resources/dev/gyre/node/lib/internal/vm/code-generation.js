// Forbids a global scope to make code out of strings or bytes.
'use strict';

const native = binding('vm');

/** Runs in the scope itself, as text, so that it finds that scope's built-ins. */
function refuseStrings() {
  const { defineProperty, getPrototypeOf, setPrototypeOf } = Object;
  function refuse() {
    throw new EvalError('Code generation from strings disallowed for this context');
  }
  globalThis.eval = new Proxy(globalThis.eval, { apply: refuse });
  for (const sample of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    const kind = getPrototypeOf(sample);
    const maker = kind.constructor;
    const value = new Proxy(maker, { apply: refuse, construct: refuse });
    defineProperty(kind, 'constructor', { value });
    if (maker === Function) globalThis.Function = value;
    else setPrototypeOf(maker, Function);
  }
}

exports.forbidStrings = function forbidStrings(scope) {
  const { importModule } = require('internal/lifecycle');
  native.run(scope, native.parse(`(${refuseStrings})()`, 'node:internal/vm', importModule));
};

/** The WebAssembly of a context, which shares the program's. */
exports.webAssembly = function webAssembly(mayCompile) {
  const { namespace } = require('internal/webassembly');
  if (mayCompile || namespace === undefined) return namespace;
  function refuse() {
    throw new namespace.CompileError('Wasm code generation disallowed by embedder');
  }
  const reject = async () => refuse();
  return {
    __proto__: namespace,
    Module: new Proxy(namespace.Module, { construct: refuse }),
    compile: reject,
    compileStreaming: reject,
    instantiateStreaming: reject,
    instantiate: (source, imports) =>
      source instanceof namespace.Module ? namespace.instantiate(source, imports) : reject(),
  };
};
