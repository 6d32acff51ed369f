// Deep comparison: loose, strict, and partial, in which the actual value may have more.
'use strict';

const { typedArrayName } = require('internal/buffer/checks');

const { kindOf, namedKeys } = binding('inspect');
const { compare: compareBytes } = binding('buffer');

const isObject = (value) => typeof value === 'object' && value !== null;
const tagOf = (value) => Object.prototype.toString.call(value);
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
const BOXES = { BigInt, Boolean, Number, String, Symbol };
const isUnseen = (shape) => shape === 'Promise' || shape === 'WeakMap' || shape === 'WeakSet';

/** Up to here, listing an array's keys costs less than a call to Java. */
const SHORT = 4;

/** A proxy compares as what it stands for, as far as that shows through. */
function shapeOf(value) {
  if (Array.isArray(value)) return 'Array';
  const kind = kindOf(value);
  if (kind === 'Proxy' || kind === 'Other') return value instanceof Error ? 'Error' : 'Other';
  return kind;
}

const isIndex = (key) => String(key) === String(String(key) >>> 0);
const isNamed = (key) => !isIndex(key);
const withoutHoles = (array) =>
  Object.keys(array)
    .filter(isIndex)
    .map((key) => array[key]);

class Comparison {
  /** The objects being compared further up. Two cycles are alike only if they close together. */
  #open = new Set();

  constructor({ loose = false, partial = false, skipPrototype = false }) {
    this.loose = loose;
    this.partial = partial;
    this.checksPrototypes = !loose && !partial && !skipPrototype;
  }

  same(a, b) {
    if (Object.is(a, b)) return true;
    // eslint-disable-next-line eqeqeq -- assert.deepEqual is defined by loose equality.
    if (!isObject(a) || !isObject(b)) return this.loose && !isObject(a) && !isObject(b) && a == b;
    if (this.checksPrototypes && !sameClass(a, b)) return false;
    const shape = shapeOf(a);
    if (shape !== shapeOf(b) || tagOf(a) !== tagOf(b) || isUnseen(shape)) return false;

    if (this.#open.has(a) || this.#open.has(b)) return this.#open.has(a) && this.#open.has(b);
    this.#open.add(a).add(b);
    try {
      return this.#sameContents(shape, a, b) && this.#sameProperties(shape, a, b);
    } finally {
      this.#open.delete(a);
      this.#open.delete(b);
    }
  }

  #sameContents(shape, a, b) {
    switch (shape) {
      case 'Array':
        if (!this.partial) return this.#sameElements(a, b);
        return a.length >= b.length && this.#hasInOrder(withoutHoles(a), withoutHoles(b));
      case 'TypedArray':
        if (typedArrayName.call(a) !== typedArrayName.call(b)) return false;
        return this.loose ? this.#sameElements(a, b) : this.#sameBytes(a, b);
      case 'DataView':
      case 'ArrayBuffer':
      case 'SharedArrayBuffer':
        return this.#sameBytes(a, b);
      case 'Date':
        return Object.is(Date.prototype.getTime.call(a), Date.prototype.getTime.call(b));
      case 'RegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'Error':
        return this.#sameError(a, b);
      case 'Set':
        return this.#sameMembers(Set, a, b);
      case 'Map':
        return this.#sameMembers(Map, a, b);
      case 'Other':
        return sameHiddenState(a, b);
      default: {
        const unbox = BOXES[shape]?.prototype.valueOf;
        return unbox === undefined || Object.is(unbox.call(a), unbox.call(b));
      }
    }
  }

  #sameElements(a, b) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) {
      const isHole = a[i] === undefined && !Object.hasOwn(a, i);
      // A sparse array can be far too long to walk.
      if (isHole) return this.#sameValuesAt(Object.keys(a), Object.keys(b), a, b);
      if (!this.same(a[i], b[i]) || (b[i] === undefined && !Object.hasOwn(b, i))) return false;
    }
    return true;
  }

  #hasInOrder(all, some) {
    let at = 0;
    return (
      all.length >= some.length &&
      some.every((wanted) => {
        while (at < all.length && !this.same(all[at], wanted)) at++;
        return at++ < all.length;
      })
    );
  }

  #sameBytes(a, b) {
    if (!this.partial) return compareBytes(a, b) === 0;
    const bytes = (x) => new Uint8Array(x.buffer ?? x, x.byteOffset, x.byteLength);
    return this.#hasInOrder(bytes(a), bytes(b));
  }

  #sameError(a, b) {
    const matches = (key) =>
      isEnumerable(b, key) ||
      (this.partial && (b[key] === undefined || b[key] === '')) ||
      this.same(a[key], b[key]);
    const sameCausality = Object.hasOwn(a, 'cause') === Object.hasOwn(b, 'cause');
    return (
      ['message', 'name', 'cause', 'errors'].every(matches) &&
      (sameCausality || (this.partial && !Object.hasOwn(b, 'cause')))
    );
  }

  /** Pairs each entry of `b` with one of `a`: by its key if possible, or else by searching. */
  #sameMembers(Type, a, b) {
    const spare = new Map(Type.prototype.entries.call(a));
    const wanted = [...Type.prototype.entries.call(b)];
    if (this.partial ? spare.size < wanted.length : spare.size !== wanted.length) return false;
    const sameValue = (x, y) => Type === Set || this.same(x, y);
    return wanted
      .filter(([k, v]) => !(spare.has(k) && sameValue(spare.get(k), v) && spare.delete(k)))
      .every(([key, value]) => {
        if (!isObject(key) && !this.loose) return false;
        for (const [k, v] of spare) {
          if (this.same(k, key) && sameValue(v, value)) return spare.delete(k);
        }
        return false;
      });
  }

  #sameProperties(shape, a, b) {
    return this.#sameValuesAt(this.#keysOf(shape, a), this.#keysOf(shape, b), a, b);
  }

  /** The enumerable ones, without those of elements. */
  #keysOf(shape, object) {
    const isList = shape === 'Array' || shape === 'TypedArray';
    let keys;
    if (isList && object.length > SHORT && kindOf(object) !== 'Proxy') {
      keys = namedKeys(object).filter(
        (key) => typeof key === 'string' && isEnumerable(object, key),
      );
    } else {
      keys = Object.keys(object);
      // Elements come first.
      if (isList) keys = keys.length === 0 || isIndex(keys.at(-1)) ? [] : keys.filter(isNamed);
    }
    if (this.loose) return keys;
    const symbols = Object.getOwnPropertySymbols(object);
    return symbols.length === 0
      ? keys
      : keys.concat(symbols.filter((s) => isEnumerable(object, s)));
  }

  #sameValuesAt(keysOfA, keysOfB, a, b) {
    if (!this.partial && keysOfA.length !== keysOfB.length) return false;
    for (let i = 0; i < keysOfB.length; i++) {
      const key = keysOfB[i];
      if (!(key === keysOfA[i] || isEnumerable(a, key)) || !this.same(a[key], b[key])) return false;
    }
    return true;
  }
}

/** A built-in's constructor counts for more than the prototype, as in Node 24. */
function sameClass(a, b) {
  if (Object.getPrototypeOf(a) === Object.getPrototypeOf(b)) return true;
  const type = a.constructor;
  return typeof type === 'function' && type === b.constructor && !Object.hasOwn(a, 'constructor');
}

function sameHiddenState(a, b) {
  switch (a[Symbol.toStringTag]) {
    case 'URL':
      return a.href === b.href;
    case 'KeyObject':
      return a.equals(b);
    case 'CryptoKey':
      return require('internal/crypto/web/key').isSameKey(a, b);
    default:
      return true;
  }
}

exports.isDeepEqual = (actual, expected, options) =>
  actual === expected && actual !== 0 ? true : new Comparison(options).same(actual, expected);
