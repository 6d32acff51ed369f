// The structured clone of the HTML standard, within one realm.
'use strict';

const { codedError, missingArgs } = require('internal/errors');
const { typedArrayName } = require('internal/buffer/checks');

const { kindOf } = binding('inspect');

/** A built-in class that can be cloned has a method under this symbol. */
const CLONE = Symbol.for('gyre.clone');
/** One that can be transferred has a method under this one, which returns its successor. */
const TRANSFER = Symbol.for('gyre.transfer');
const ERROR_TYPES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const BOXES = { BigInt, Boolean, Number, String };

const cannotClone = (message) => new DOMException(message, 'DataCloneError');

const isMemory = (value) => kindOf(value) === 'ArrayBuffer';

function copyOfMemory(memory) {
  if (memory.detached) throw cannotClone('An ArrayBuffer is detached and could not be cloned.');
  const room = memory.resizable ? { maxByteLength: memory.maxByteLength } : undefined;
  const copy = new ArrayBuffer(memory.byteLength, room);
  new Uint8Array(copy).set(new Uint8Array(memory));
  return copy;
}

class Cloning {
  #copies;

  /** `successors` pairs each transferred object with what takes its place. */
  constructor(successors) {
    this.#copies = new Map(successors);
  }

  clone(value) {
    if (typeof value === 'symbol' || typeof value === 'function') {
      throw cannotClone(`${String(value)} could not be cloned.`);
    }
    if (typeof value !== 'object' || value === null) return value;
    if (!this.#copies.has(value)) {
      const kind = kindOf(value);
      const isSpecial = kind !== 'Proxy' && typeof value[CLONE] === 'function';
      this.#copies.set(value, isSpecial ? value[CLONE]() : this.#empty(kind, value));
      if (!isSpecial) this.#fill(kind, value, this.#copies.get(value));
    }
    return this.#copies.get(value);
  }

  #empty(kind, value) {
    switch (kind) {
      case 'Other':
        return {};
      case 'Array':
        return new Array(value.length);
      case 'Map':
      case 'Set':
        return new globalThis[kind]();
      case 'Date':
      case 'RegExp':
        return new globalThis[kind](value);
      case 'ArrayBuffer':
        return copyOfMemory(value);
      case 'SharedArrayBuffer':
        return value;
      case 'DataView':
        return new DataView(this.clone(value.buffer), value.byteOffset, value.byteLength);
      case 'TypedArray': {
        const Type = globalThis[typedArrayName.call(value)];
        return new Type(this.clone(value.buffer), value.byteOffset, value.length);
      }
      case 'Error':
        return new (ERROR_TYPES.find((type) => type.name === value.name) ?? Error)();
      default:
        if (kind in BOXES) return Object(BOXES[kind].prototype.valueOf.call(value));
        throw cannotClone(`#<${kind === 'Proxy' ? 'Object' : kind}> could not be cloned.`);
    }
  }

  #fill(kind, value, copy) {
    const define = (key, enumerable) =>
      Object.defineProperty(copy, key, {
        value: this.clone(value[key]),
        enumerable,
        writable: true,
        configurable: true,
      });
    if (kind === 'Map') {
      for (const [k, v] of new Map(value)) copy.set(this.clone(k), this.clone(v));
    } else if (kind === 'Set') {
      for (const member of new Set(value)) copy.add(this.clone(member));
    } else if (kind === 'Error') {
      for (const key of ['stack', 'message', 'cause']) {
        if (Object.hasOwn(value, key)) define(key, false);
      }
    } else if (kind === 'Other' || kind === 'Array') {
      for (const key of Object.keys(value)) define(key, true);
    }
  }
}

function transferList(options) {
  const refuse = (why) =>
    codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `Failed to execute 'structuredClone': ${why}`);
  if (options === undefined || options === null) return [];
  if (Object(options) !== options) throw refuse('Options cannot be converted to a dictionary');
  const { transfer = [] } = options;
  if (typeof transfer !== 'object' || typeof transfer?.[Symbol.iterator] !== 'function') {
    throw refuse('transfer in Options can not be converted to sequence.');
  }
  const list = [...transfer];
  if (!list.every((item) => (isMemory(item) ? !item.detached : item?.[TRANSFER]))) {
    throw cannotClone(
      'Only a web stream or an ArrayBuffer that is not detached can be transferred.',
    );
  }
  if (new Set(list).size < list.length) throw cannotClone('Transfer list contains a duplicate.');
  return list;
}

exports.structuredClone = function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw missingArgs('value');
  const transferred = transferList(options);
  const streams = transferred.filter((item) => !isMemory(item));
  const copy = new Cloning(streams.map((stream) => [stream, stream[TRANSFER]()])).clone(value);
  for (const memory of transferred.filter(isMemory)) memory.transfer(0);
  return copy;
};
