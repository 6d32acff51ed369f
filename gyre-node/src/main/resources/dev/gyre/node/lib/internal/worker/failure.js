// Carries a worker's uncaught error to its parent. A plain clone would lose its code and its name.
'use strict';

const { pack, unpack } = require('internal/structured-clone');

const { kindOf } = binding('inspect');

const TYPES = {
  AggregateError,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
  Error,
};

/** Undefined if `action` throws, as any getter of a broken program may. */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function describeError(error, enclosing) {
  const type = Object.keys(TYPES).find((name) => error instanceof TYPES[name]) ?? 'Error';
  const inherited = ['name', 'message', 'code'].filter(
    (key) => attempt(() => error[key]) !== TYPES[type].prototype[key],
  );
  const properties = [...new Set([...Object.getOwnPropertyNames(error), ...inherited])]
    .map((key) => attempt(() => describeProperty(error, key, enclosing)))
    .filter((property) => property !== undefined);
  return { type, properties };
}

function describeProperty(error, key, enclosing) {
  const value = error[key];
  if (typeof value === 'function' || enclosing.includes(value)) return undefined;
  const enumerable = Object.prototype.propertyIsEnumerable.call(error, key);
  return { key, enumerable, content: describe(value, enclosing) };
}

/** What cannot be cloned arrives as the text that shows it. */
function describe(value, enclosing = []) {
  if (kindOf(value) === 'Error') return describeError(value, [...enclosing, value]);
  const parcel = attempt(() => pack(value)) ?? pack(require('util').inspect(value));
  return { parcel };
}

function revive({ type, properties, parcel }) {
  if (parcel !== undefined) return unpack(parcel)[0];
  const error = Object.setPrototypeOf(new Error(), TYPES[type].prototype);
  error.stack = undefined;
  for (const { key, enumerable, content } of properties) {
    const value = revive(content);
    Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true });
  }
  return error;
}

module.exports = { describe, revive };
