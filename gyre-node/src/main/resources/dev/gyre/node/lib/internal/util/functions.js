// Adapters from one style of function to another.
'use strict';

const { codedError, invalidArgType } = require('internal/errors');
const { validateFunction, validateString } = require('internal/validate');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');
const reportedCodes = new Set();

const markPromisified = (fn) =>
  Object.defineProperty(fn, CUSTOM, { value: fn, configurable: true });

function promisify(original) {
  validateFunction(original, 'original');
  const custom = original[CUSTOM];
  if (custom) {
    validateFunction(custom, 'util.promisify.custom');
    return markPromisified(custom);
  }
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error, value) => (error ? reject(error) : resolve(value)));
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
  return markPromisified(promisified);
}
promisify.custom = CUSTOM;

/** A callback would take a falsy reason for success. */
function truthy(reason) {
  if (reason) return reason;
  const message = 'Promise was rejected with falsy value';
  return Object.assign(codedError(Error, 'ERR_FALSY_VALUE_REJECTION', message), { reason });
}

function callbackify(original) {
  validateFunction(original, 'original');
  function callbackified(...args) {
    const callback = args.pop();
    validateFunction(callback, 'last argument');
    const reply = (...outcome) => process.nextTick(() => callback.apply(this, outcome));
    original.apply(this, args).then(
      (value) => reply(null, value),
      (reason) => reply(truthy(reason)),
    );
  }
  return Object.defineProperties(callbackified, {
    ...Object.getOwnPropertyDescriptors(original),
    length: { value: original.length + 1 },
    name: { value: `${original.name}Callbackified` },
  });
}

function deprecate(original, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  let hasWarned = false;
  function deprecated(...args) {
    if (!hasWarned && !reportedCodes.has(code) && !process.noDeprecation) {
      hasWarned = true;
      if (code !== undefined) reportedCodes.add(code);
      process.emitWarning(message, { type: 'DeprecationWarning', code, ctor: deprecated });
    }
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  if (!modifyPrototype) return deprecated;
  if (original.prototype) deprecated.prototype = original.prototype;
  Object.defineProperty(deprecated, 'length', { value: original.length });
  return Object.setPrototypeOf(deprecated, original);
}

function inherits(child, parent) {
  for (const [name, value] of Object.entries({ ctor: child, superCtor: parent })) {
    if (value === undefined || value === null)
      throw invalidArgType(name, 'of type function', value);
  }
  if (parent.prototype === undefined) {
    throw invalidArgType('superCtor.prototype', 'of type object', undefined);
  }
  Object.setPrototypeOf(child.prototype, parent.prototype);
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
}

module.exports = { callbackify, deprecate, inherits, promisify };
