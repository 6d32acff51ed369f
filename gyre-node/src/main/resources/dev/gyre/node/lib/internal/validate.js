// Argument checks that throw Node's errors.
'use strict';

const errors = () => require('internal/errors');

const ofType = (type) => (value, name) => {
  if (typeof value !== type) throw errors().invalidArgType(name, `of type ${type}`, value);
};

exports.validateBoolean = ofType('boolean');
exports.validateFunction = ofType('function');
exports.validateNumber = ofType('number');
exports.validateString = ofType('string');

exports.validateObject = function validateObject(value, name) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw errors().invalidArgType(name, 'of type object', value);
  }
};

exports.validateInteger = function validateInteger(
  value,
  name,
  min = Number.MIN_SAFE_INTEGER,
  max = Number.MAX_SAFE_INTEGER,
) {
  exports.validateNumber(value, name);
  if (!Number.isInteger(value)) throw errors().outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw errors().outOfRange(name, `>= ${min} && <= ${max}`, value);
};
