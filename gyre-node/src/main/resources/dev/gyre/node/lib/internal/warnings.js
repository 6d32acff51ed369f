'use strict';

const { invalidArgType } = require('internal/errors');
const { validateString } = require('internal/validate');

function optionsOf([type, code, ctor]) {
  if (typeof type === 'object' && type !== null && !Array.isArray(type)) return type;
  if (typeof type === 'function') return { ctor: type };
  return typeof code === 'function' ? { type, ctor: code } : { type, code, ctor };
}

exports.emitWarning = function emitWarning(warning, ...rest) {
  const { type, code, ctor, detail } = optionsOf(rest);
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');
  if (typeof warning === 'string') {
    warning = new Error(warning);
    warning.name = type || 'Warning';
    if (code !== undefined) warning.code = code;
    if (typeof detail === 'string') warning.detail = detail;
    Error.captureStackTrace(warning, ctor ?? emitWarning);
  } else if (!(warning instanceof Error)) {
    throw invalidArgType('warning', 'of type string or an instance of Error', warning);
  }
  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  process.nextTick(() => {
    if (isDeprecation && process.throwDeprecation) throw warning;
    process.emit('warning', warning);
  });
};

exports.print = function print(warning) {
  if (!(warning instanceof Error) || process.env.NODE_NO_WARNINGS === '1') return;
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = typeof warning.detail === 'string' ? `\n${warning.detail}` : '';
  const text = `(gyre:${process.pid}) ${code}${warning.name}: ${warning.message}${detail}\n`;
  require('internal/stdio').print(2, text);
};
