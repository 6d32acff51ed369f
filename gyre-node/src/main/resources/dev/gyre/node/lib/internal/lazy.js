'use strict';

function plain(value, enumerable) {
  return { __proto__: null, value, enumerable, writable: true, configurable: true };
}

/** Defines a property that is computed when first read, and can be assigned like any other. */
exports.defineLazy = function defineLazy(target, name, compute, enumerable = true) {
  let known;
  // The target may be frozen, and these two may have been inherited, or copied to another object.
  function get() {
    if (known === undefined) {
      const isInPlace = Object.getOwnPropertyDescriptor(target, name)?.get === get;
      known = plain(compute(), enumerable);
      if (isInPlace) Reflect.defineProperty(target, name, known);
    }
    return known.value;
  }
  function set(value) {
    Object.defineProperty(this, name, plain(value, enumerable));
  }
  Object.defineProperty(target, name, {
    __proto__: null,
    get,
    set,
    enumerable,
    configurable: true,
  });
};
