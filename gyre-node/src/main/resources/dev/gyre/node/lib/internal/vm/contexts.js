// A context is a global scope of its own, whose global object stands in front of a sandbox.
'use strict';

const { defineLazy } = require('internal/lazy');

const native = binding('vm');
const generation = () => require('internal/vm/code-generation');

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;

/** By sandbox. */
const scopes = new WeakMap();

/** What `var` and `function` define before anything is assigned. */
const isDeclaration = (property) =>
  Object.hasOwn(property, 'value') &&
  property.value === undefined &&
  property.writable &&
  property.enumerable &&
  property.configurable === false;

/**
 * The sandbox comes first, and then `own`, which has the language's built-ins. A proxy may call a
 * property permanent only if its target agrees, so `own` also keeps a copy of each of those.
 */
function globalOver(sandbox, own) {
  const global = new Proxy(own, {
    has: (_, key) => key in sandbox || key in own,
    ownKeys: () => [...new Set([...ownKeys(own), ...ownKeys(sandbox)])],
    preventExtensions: () => false,

    get(_, key) {
      const value = key in sandbox ? sandbox[key] : Reflect.get(own, key, global);
      return value === sandbox ? global : value;
    },

    set(_, key, value) {
      const kept = getOwnPropertyDescriptor(own, key);
      if (kept?.writable === false || !Reflect.set(sandbox, key, value)) return false;
      if (kept?.writable) own[key] = value;
      return true;
    },

    getOwnPropertyDescriptor(_, key) {
      const given = getOwnPropertyDescriptor(sandbox, key);
      const kept = getOwnPropertyDescriptor(own, key);
      if (given === undefined) return kept;
      if (given.configurable && kept?.configurable !== false) return given;
      defineProperty(own, key, { ...given, configurable: false });
      return getOwnPropertyDescriptor(own, key);
    },

    defineProperty(_, key, property) {
      if (isDeclaration(property)) return defineProperty(own, key, property);
      const kept = getOwnPropertyDescriptor(own, key);
      if (kept?.configurable === false && !defineProperty(own, key, property)) return false;
      if (!defineProperty(sandbox, key, property)) return false;
      const defined = getOwnPropertyDescriptor(sandbox, key);
      if (defined?.configurable === false) defineProperty(own, key, defined);
      return true;
    },

    deleteProperty: (_, key) => deleteProperty(sandbox, key) && deleteProperty(own, key),
  });
  return global;
}

/** As in Node, a context has a console that prints nothing. */
function silentConsole() {
  const names = Object.keys(require('console').Console.prototype);
  return Object.fromEntries(
    ['log', 'error', 'warn', 'info', ...names].map((name) => [name, () => {}]),
  );
}

/** Gives the object that names the new context: `sandbox`, or without one its global object. */
exports.create = function create(sandbox, { strings = true, wasm = true } = {}) {
  const scope = native.createScope();
  const own = native.globalOf(scope);
  if (binding('process').isSimulated) require('internal/simulated').applyTo(own);
  if (binding('modules').flags['--disable-proto']) require('internal/vm/proto').disableIn(own);
  if (!strings) generation().forbidStrings(scope);
  defineLazy(own, 'console', silentConsole, false);
  defineLazy(own, 'WebAssembly', () => generation().webAssembly(wasm), false);
  if (sandbox !== undefined) {
    own.globalThis = globalOver(sandbox, own);
    native.replaceGlobal(scope, own.globalThis);
  }
  scopes.set(sandbox ?? own, scope);
  return sandbox ?? own;
};

exports.scopeOf = (context) => scopes.get(context);
