'use strict';

const given = new Set();

exports.warnOnce = function warnOnce(message, type, code) {
  if (given.has(code ?? message)) return;
  given.add(code ?? message);
  process.emitWarning(message, type, code);
};
