'use strict';

const given = new Set();

exports.warnOnce = function warnOnce(message, type, code) {
  if (given.has(message)) return;
  given.add(message);
  process.emitWarning(message, type, code);
};
