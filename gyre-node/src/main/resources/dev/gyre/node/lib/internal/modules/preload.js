// What the command's options ask for before the main program runs.
'use strict';

const files = binding('modules');
const { flags } = files;

function gc(options) {
  binding('collector').collect();
  return options?.execution === 'async' ? Promise.resolve() : undefined;
}

function traceExit() {
  const { exit } = process;
  process.exit = function traced(code) {
    const { threadId, writeText } = binding('process');
    const who = `(node:${process.pid}${threadId === 0 ? '' : `, thread:${threadId}`})`;
    const where = {};
    Error.captureStackTrace(where, traced);
    const warning = `${who} WARNING: Exited the environment with code ${code ?? process.exitCode ?? 0}`;
    writeText(2, `${where.stack.replace(/.*/, warning)}\n`);
    exit(code);
  };
}

const SETTINGS = {
  '--disable-proto': () => require('internal/vm/proto').disableIn(globalThis),
  '--disallow-code-generation-from-strings': () =>
    require('internal/vm/code-generation').forbidStrings(binding('vm').mainScope),
  '--no-experimental-websocket': () => delete globalThis.WebSocket && delete globalThis.CloseEvent,
  '--no-experimental-require-module': () => (process.features.require_module = false),
  '--dns-result-order': (order) => require('dns').setDefaultResultOrder(order),
  '--enable-source-maps': () => require('internal/source-maps/registry').setEnabled(true),
  '--expose-gc': () => (globalThis.gc = gc),
  '--network-family-autoselection-attempt-timeout': (millis) =>
    require('net').setDefaultAutoSelectFamilyAttemptTimeout(Number(millis)),
  '--no-deprecation': () => (process.noDeprecation = true),
  '--no-network-family-autoselection': () => require('net').setDefaultAutoSelectFamily(false),
  '--no-warnings': () => process.removeAllListeners('warning'),
  '--pending-deprecation': () => require('internal/pending-deprecation').watchEnvironment(),
  '--permission': () => (process.permission = require('internal/process/permission')),
  '--serve-module-hooks': () => require('internal/modules/hooks-server').serve(),
  '--stack-trace-limit': (frames) => (Error.stackTraceLimit = Number(frames)),
  '--throw-deprecation': () => (process.throwDeprecation = true),
  '--trace-deprecation': () => (process.traceDeprecation = true),
  '--trace-exit': traceExit,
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
  // The thread that runs the hooks inherits the option too.
  for (const loader of flags['--serve-module-hooks'] ? [] : (flags['--loader'] ?? [])) {
    require('module').register(loader, files.toUrl(from));
  }
  return flags['--import'] && importAll(flags['--import'], from);
};
