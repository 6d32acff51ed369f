// Which of Node's built-in modules a program can load.
'use strict';

const supported = `
  buffer console dns dns/promises events fs fs/promises module net path path/posix perf_hooks process
  stream stream/promises string_decoder timers timers/promises util util/types`;

// Named so that they fail with a reason, and never resolve to a package of the same name.
const missing = `
  assert assert/strict async_hooks child_process cluster constants crypto dgram
  diagnostics_channel domain http http2 https inspector inspector/promises os path/win32
  punycode querystring readline readline/promises repl stream/consumers stream/web sys
  tls trace_events tty url v8 vm wasi worker_threads zlib
  node:sea node:sqlite node:test node:test/reporters`;

const words = (text) => text.split('\n').join(' ').split(' ').filter(Boolean);
const withoutScheme = (name) => (name.startsWith('node:') ? name.slice('node:'.length) : name);

exports.supported = words(supported);
const known = new Set([...exports.supported, ...words(missing)]);

exports.isBuiltin = function isBuiltin(name) {
  return typeof name === 'string' && (known.has(name) || known.has(withoutScheme(name)));
};

exports.load = function load(name) {
  const id = withoutScheme(name);
  if (exports.supported.includes(id)) return require(id);
  const { codedError, unsupported } = require('internal/errors');
  if (exports.isBuiltin(name)) throw unsupported(`the built-in module '${id}'`);
  throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${name}`);
};
