// module.registerHooks: chains of the program's own functions around resolving and loading.
'use strict';

const errors = () => require('internal/errors');

let registered = [];

exports.any = () => registered.length > 0;

exports.register = function registerHooks({ resolve, load }, runsLast = false) {
  const { validateFunction } = require('internal/validate');
  if (resolve !== undefined) validateFunction(resolve, 'hooks.resolve');
  if (load !== undefined) validateFunction(load, 'hooks.load');
  const hooks = Object.freeze({
    resolve,
    load,
    deregister() {
      registered = registered.filter((other) => other !== hooks);
    },
  });
  registered = runsLast ? [hooks, ...registered] : [...registered, hooks];
  return hooks;
};

function badResult(kind, property, expected) {
  const message = `Expected ${expected} to be returned for the "${property}" from the "${kind}" hook`;
  return errors().codedError(TypeError, 'ERR_INVALID_RETURN_PROPERTY_VALUE', message);
}

/** The hook that was registered last runs first, and `last` after them all. */
function runChain(kind, input, context, last) {
  let reachedEnd = false;
  let next = (value) => {
    reachedEnd = true;
    return last(value, context);
  };
  for (const { [kind]: hook } of registered) {
    if (hook === undefined) continue;
    const inner = next;
    const proceed = (value, changes) => {
      Object.assign(context, changes);
      return inner(value);
    };
    next = (value) => hook(value, context, proceed);
  }
  const result = next(input);
  if (!reachedEnd && !result?.shortCircuit) throw badResult(kind, 'shortCircuit', 'true');
  return result;
}

exports.resolve = function resolve(specifier, context, last) {
  const conditions = `${context.conditions.toSorted()}`;
  const result = runChain('resolve', specifier, context, (wanted, changed) => {
    if (`${[...new Set(changed.conditions)].sort()}` === conditions) return last(wanted, changed);
    throw errors().unsupported('a resolve hook that changes the conditions');
  });
  if (typeof result?.url !== 'string') throw badResult('resolve', 'url', 'a URL string');
  return result;
};

exports.load = function load(url, context, last) {
  const { format, source } = runChain('load', url, context, last) ?? {};
  if (typeof source === 'string' || format === 'builtin' || format === 'wasm') {
    return { format, source };
  }
  if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) {
    return { format, source: new TextDecoder().decode(source) };
  }
  throw badResult('load', 'source', 'a string, an ArrayBuffer, or a TypedArray');
};
