// Hashes, ciphers and signers are streams, but few programs use them so. They become one when they
// are first used as one, and until then no stream code is loaded.
'use strict';

const OPTIONS = Symbol('options');

/** Stands at the end of the prototype chain, and puts the stream's prototype in its own place. */
function placeholderFor(Type, baseName) {
  const adopt = () => {
    const Base = require('stream')[baseName];
    Object.setPrototypeOf(Type.prototype, Base.prototype);
    for (const state of ['_readableState', '_writableState']) {
      Object.defineProperty(Type.prototype, state, {
        get() {
          if (!(OPTIONS in this) || Object.hasOwn(this, '_writableState')) return undefined;
          Base.call(this, this[OPTIONS]);
          return this[state];
        },
        set(value) {
          Object.defineProperty(this, state, { value, writable: true, configurable: true });
        },
      });
    }
    return Base.prototype;
  };
  return new Proxy(
    {},
    {
      get: (_, key, self) => (key === 'then' ? undefined : Reflect.get(adopt(), key, self)),
      getPrototypeOf: adopt,
    },
  );
}

/** Makes a constructor that works without `new`. `create` returns an instance's state. */
exports.defineLazyStream = function defineLazyStream(name, baseName, create, methods) {
  const { [name]: Type } = {
    [name]: function (...args) {
      if (!(this instanceof Type)) return new Type(...args);
      const { options, ...state } = create(...args);
      Object.defineProperty(this, OPTIONS, { value: options });
      Object.defineProperty(this, exports.STATE, { value: state });
    },
  };
  Object.assign(Type.prototype, methods);
  Object.setPrototypeOf(Type.prototype, placeholderFor(Type, baseName));
  return Type;
};

exports.STATE = Symbol('state');
