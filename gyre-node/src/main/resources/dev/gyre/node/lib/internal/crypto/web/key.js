// CryptoKey: a KeyObject, with the algorithm it is for and what may be done with it.
'use strict';

const {
  CONSTRUCTING,
  INSPECT,
  defineInterface,
  illegalConstructor,
  invalidThis,
  showFields,
} = require('internal/webidl');

const CLONE = Symbol.for('gyre.clone');
const states = new WeakMap();

function own(key) {
  if (states.has(key)) return states.get(key);
  throw invalidThis('CryptoKey');
}

/** It shows copies, so that changing them grants nothing. */
class CryptoKey {
  #algorithm;
  #usages;

  constructor(key = undefined) {
    if (key !== CONSTRUCTING) throw illegalConstructor();
  }

  get type() {
    return own(this).inner.type;
  }

  get extractable() {
    return own(this).extractable;
  }

  get algorithm() {
    const { algorithm } = own(this);
    return (this.#algorithm ??= require('internal/structured-clone').structuredClone(algorithm));
  }

  get usages() {
    const { usages } = own(this);
    return (this.#usages ??= [...usages]);
  }

  [INSPECT](depth, options) {
    const { type, extractable, algorithm, usages } = { ...own(this), type: this.type };
    return showFields(this, { type, extractable, algorithm, usages }, depth, options);
  }

  [CLONE]() {
    const { inner, algorithm, extractable, usages } = own(this);
    return ['CryptoKey', inner[CLONE](), algorithm, extractable, usages];
  }
}
defineInterface(CryptoKey);

function makeKey(inner, algorithm, extractable, usages) {
  const key = new CryptoKey(CONSTRUCTING);
  states.set(key, { inner, algorithm, extractable: Boolean(extractable), usages });
  return key;
}

/** A key's `inner` KeyObject, `algorithm`, `extractable` and `usages`. */
function stateOf(key, name) {
  if (states.has(key)) return states.get(key);
  throw require('internal/errors').invalidArgType(name, 'an instance of CryptoKey', key);
}

module.exports = {
  CryptoKey,
  isSameKey: (a, b) => require('util').isDeepStrictEqual(states.get(a), states.get(b)),
  keyObjectOf: (value) => states.get(value)?.inner,
  makeKey,
  stateOf,
};
