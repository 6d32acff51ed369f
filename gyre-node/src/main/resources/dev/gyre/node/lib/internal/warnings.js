'use strict';

const { invalidArgType } = require('internal/errors');
const { validateString } = require('internal/validate');

const { flags } = binding('modules');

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
  const throws = isDeprecation && process.throwDeprecation;
  process.nextTick(() => {
    if (throws) throw warning;
    process.emit('warning', warning);
  });
};

function emit(text) {
  const file = flags['--redirect-warnings']?.at(-1) ?? process.env.NODE_REDIRECT_WARNINGS;
  try {
    if (file) return require('fs').appendFileSync(file, text);
  } catch {
    // A warning that cannot be filed is still worth showing.
  }
  require('internal/stdio').print(2, text);
}

exports.print = function print(warning) {
  if (!(warning instanceof Error) || process.env.NODE_NO_WARNINGS === '1') return;
  if (flags['--disable-warning']?.some((name) => name === warning.code || name === warning.name))
    return;
  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const traces = process.traceProcessWarnings || (isDeprecation && process.traceDeprecation);
  const summary = (traces && warning.stack) || `${warning.name}: ${warning.message}`;
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = typeof warning.detail === 'string' ? `\n${warning.detail}` : '';
  // Tools recognise warnings by this prefix.
  emit(`(node:${process.pid}) ${code}${summary}${detail}\n`);
};
