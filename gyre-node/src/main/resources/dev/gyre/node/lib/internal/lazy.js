'use strict';

/** Defines a property that is computed when first read, and can be assigned like any other. */
exports.defineLazy = function defineLazy(target, name, compute, enumerable = true) {
  const settle = (value) => {
    Object.defineProperty(target, name, {
      __proto__: null,
      value,
      enumerable,
      writable: true,
      configurable: true,
    });
    return value;
  };
  Object.defineProperty(target, name, {
    __proto__: null,
    get: () => settle(compute()),
    set: settle,
    enumerable,
    configurable: true,
  });
};
