// The web's atob and btoa, which refuse the input that Buffer forgives.
'use strict';

const { codedError } = require('internal/errors');

const { base64, latin1 } = binding('buffer');

function textOf(args) {
  if (args.length > 0) return `${args[0]}`;
  throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "input" argument must be specified');
}

function refusal(message) {
  const DOMException = require('internal/dom-exception');
  return new DOMException(message, 'InvalidCharacterError');
}

function recode(text, from, to) {
  const bytes = from.toBytes(text);
  return to.toText(bytes, 0, bytes.byteLength);
}

exports.btoa = function btoa(...args) {
  const text = textOf(args);
  if (/[\u0100-\uffff]/.test(text)) throw refusal('Invalid character');
  return recode(text, latin1, base64);
};

exports.atob = function atob(...args) {
  const text = textOf(args).replace(/[\t\n\f\r ]/g, '');
  const digits = text.length % 4 === 0 ? text.replace(/==?$/, '') : text;
  if (/[^A-Za-z0-9+/]/.test(digits)) throw refusal('Invalid character');
  if (digits.length % 4 === 1) throw refusal('The string to be decoded is not correctly encoded.');
  return recode(digits, base64, latin1);
};
