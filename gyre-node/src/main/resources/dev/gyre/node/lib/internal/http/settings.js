// What the command line sets for every HTTP message.
'use strict';

const { flags } = binding('modules');

exports.maxHeaderSize = Number(flags['--max-http-header-size']?.at(-1) ?? 16 * 1024);

let hasWarned = false;

exports.isLenient = function isLenient() {
  const lenient = '--insecure-http-parser' in flags;
  if (lenient && !hasWarned) process.emitWarning('Using insecure HTTP parsing');
  hasWarned = true;
  return lenient;
};
