'use strict';

const given = new Set();

/** A warning is known by its code, or else by its type, or else by its text. */
exports.warnOnce = function warnOnce(message, type, code, key = code ?? type ?? message) {
  if (given.has(key)) return;
  given.add(key);
  process.emitWarning(message, type, code);
};
