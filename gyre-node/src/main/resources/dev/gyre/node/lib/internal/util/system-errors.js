// The names and texts of the negative error numbers.
'use strict';

const { outOfRange } = require('internal/errors');
const { validateNumber } = require('internal/validate');

const getSystemErrorMap = () => new Map(binding('util').systemErrors());
const known = getSystemErrorMap();

const lookUp = (part) => (errno) => {
  validateNumber(errno, 'err');
  if (errno >= 0 || !Number.isSafeInteger(errno))
    throw outOfRange('err', 'a negative integer', errno);
  return known.get(errno)?.[part] ?? `Unknown system error ${errno}`;
};

module.exports = {
  getSystemErrorMap,
  getSystemErrorName: lookUp(0),
  getSystemErrorMessage: lookUp(1),
};
