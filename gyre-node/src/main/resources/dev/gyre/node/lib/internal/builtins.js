// Node's built-in modules. One that Gyre lacks fails with a reason, and never resolves to a package
// of the same name.
'use strict';

const listed = `_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server
_stream_duplex _stream_passthrough _stream_readable _stream_transform _stream_writable
assert assert/strict async_hooks buffer child_process cluster console constants
crypto dgram diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https
inspector inspector/promises module net os path path/posix path/win32 perf_hooks process punycode
querystring readline readline/promises repl stream stream/consumers stream/promises stream/web
string_decoder sys timers timers/promises tls trace_events tty url util util/types v8 vm wasi
worker_threads zlib node:sea node:sqlite node:test node:test/reporters`;

const withoutScheme = (name) => (name.startsWith('node:') ? name.slice('node:'.length) : name);

exports.names = listed.split('\n').join(' ').split(' ');

/** Only a simulated run has it. */
const SIMULATION = 'gyre:sim';

const known = new Set(exports.names).add(SIMULATION);
const present = new Set();

/** The tracing channels of the loaders, `require` and `import`, once diagnostics_channel is loaded. */
exports.tracing = undefined;

/** The modules that a host offers, by name. */
const defined = new Map();

exports.define = function define(name, exported) {
  if (exports.isBuiltin(name)) throw new Error(`There is a module named '${name}' already`);
  known.add(name);
  defined.set(name, exported);
};

exports.isBuiltin = function isBuiltin(name) {
  return typeof name === 'string' && (known.has(name) || known.has(withoutScheme(name)));
};

/** For process.getBuiltinModule. */
exports.find = function find(id) {
  require('internal/validate').validateString(id, 'id');
  return exports.isBuiltin(id) ? exports.load(id) : undefined;
};

exports.load = function load(name) {
  const id = withoutScheme(name);
  if (!exports.isBuiltin(name)) {
    const { codedError } = require('internal/errors');
    throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${name}`);
  }
  if (defined.has(id)) return defined.get(id);
  if (id === SIMULATION) {
    if (binding('process').isSimulated) return require('internal/simulated').faults;
    throw require('internal/errors').unsupported(`'${id}' without --simulate or --explore`);
  }
  if (!present.has(id) && !binding('builtins').exists(id)) {
    throw require('internal/errors').unsupported(`the built-in module '${id}'`);
  }
  present.add(id);
  return require(id);
};
