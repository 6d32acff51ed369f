// What the classes of the web's standards have in common.
'use strict';

/** Makes a class's members enumerable and gives it its tag, as Web IDL has them. */
exports.defineInterface = function defineInterface(Type, tag = Type.name) {
  for (const owner of [Type, Type.prototype]) {
    for (const key of Object.getOwnPropertyNames(owner)) {
      const isOwnMachinery = owner === Type ? ['length', 'name', 'prototype'] : ['constructor'];
      if (!isOwnMachinery.includes(key)) Object.defineProperty(owner, key, { enumerable: true });
    }
  }
  Object.defineProperty(Type.prototype, Symbol.toStringTag, { value: tag, configurable: true });
  return Type;
};

exports.invalidThis = (type) =>
  require('internal/errors').codedError(
    TypeError,
    'ERR_INVALID_THIS',
    `Value of "this" must be of type ${type}`,
  );

exports.requireArguments = function requireArguments(given, ...names) {
  if (given.length < names.length) throw require('internal/errors').missingArgs(...names);
};

exports.usvString = (value) => `${value}`.toWellFormed();

exports.INSPECT = Symbol.for('nodejs.util.inspect.custom');

/** For an inspect method: the class's name, and `fields` one level down. */
exports.showFields = function showFields(self, fields, depth, options) {
  if (depth < 0) return self;
  const inner = { ...options, depth: options.depth === null ? null : options.depth - 1 };
  return `${self.constructor.name} ${require('util').inspect(fields, inner)}`;
};

exports.illegalConstructor = () =>
  require('internal/errors').codedError(
    TypeError,
    'ERR_ILLEGAL_CONSTRUCTOR',
    'Illegal constructor',
  );

/** Built-in modules pass this to the constructors that programs may not call. */
exports.CONSTRUCTING = Symbol('constructing');
