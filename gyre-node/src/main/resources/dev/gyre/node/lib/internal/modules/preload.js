// What the command's options ask for before the main program runs.
'use strict';

const files = binding('modules');
const { flags } = files;

function gc(options) {
  binding('collector').collect();
  return options?.execution === 'async' ? Promise.resolve() : undefined;
}

const SETTINGS = {
  '--disable-proto': () => require('internal/vm/proto').disableIn(globalThis),
  '--disallow-code-generation-from-strings': () =>
    require('internal/vm/code-generation').forbidStrings(binding('vm').mainScope),
  '--no-experimental-websocket': () => delete globalThis.WebSocket,
  '--dns-result-order': (order) => require('dns').setDefaultResultOrder(order),
  '--enable-source-maps': () => require('internal/source-maps/registry').setEnabled(true),
  '--expose-gc': () => (globalThis.gc = gc),
  '--network-family-autoselection-attempt-timeout': (millis) =>
    require('net').setDefaultAutoSelectFamilyAttemptTimeout(Number(millis)),
  '--no-deprecation': () => (process.noDeprecation = true),
  '--no-network-family-autoselection': () => require('net').setDefaultAutoSelectFamily(false),
  '--no-warnings': () => process.removeAllListeners('warning'),
  '--permission': () => (process.permission = require('internal/process/permission')),
  '--serve-module-hooks': () => require('internal/modules/hooks-server').serve(),
  '--stack-trace-limit': (frames) => (Error.stackTraceLimit = Number(frames)),
  '--throw-deprecation': () => (process.throwDeprecation = true),
  '--trace-deprecation': () => (process.traceDeprecation = true),
  '--trace-warnings': () => (process.traceProcessWarnings = true),
};

async function importAll(specifiers, from) {
  const { importModule } = require('internal/modules/esm');
  for (const specifier of specifiers) await importModule(specifier, from);
}

/** Gives a promise if the program must wait for --import. */
exports.apply = function apply() {
  for (const [name, set] of Object.entries(SETTINGS)) if (flags[name]) set(flags[name].at(-1));
  const from = files.absolute('[preload]');
  if (flags['--require']) require('internal/modules/commonjs').preload(flags['--require'], from);
  return flags['--import'] && importAll(flags['--import'], from);
};
