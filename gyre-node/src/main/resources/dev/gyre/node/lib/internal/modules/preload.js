// What the command's options ask for before the main program runs.
'use strict';

const files = binding('modules');
const { flags } = files;

async function importAll(specifiers, from) {
  const { importModule } = require('internal/modules/esm');
  for (const specifier of specifiers) await importModule(specifier, from);
}

/** Gives a promise if the program must wait for --import. */
exports.apply = function apply() {
  if (flags['--no-deprecation']) process.noDeprecation = true;
  if (flags['--throw-deprecation']) process.throwDeprecation = true;
  if (flags['--trace-deprecation']) process.traceDeprecation = true;
  if (flags['--trace-warnings']) process.traceProcessWarnings = true;
  if (flags['--no-warnings']) process.removeAllListeners('warning');
  const from = files.absolute('[preload]');
  if (flags['--require']) require('internal/modules/commonjs').preload(flags['--require'], from);
  return flags['--import'] && importAll(flags['--import'], from);
};
