// Reads the stdio option. Each descriptor gets a `route` for the native side; a pipe may also have
// a `stream` or a standard `descriptor` of the host's with which it is to be joined.
'use strict';

const { codedError, invalidArgValue } = require('internal/errors');

const { ownsProcess } = binding('process');

const SHORTHANDS = ['pipe', 'overlapped', 'ignore', 'inherit'];

function share(fd) {
  // The program may name only the descriptors that it has opened.
  if (fd > 2) require('fs').fstatSync(fd);
  return fd > 2 || ownsProcess ? { route: fd } : { route: 'pipe', descriptor: fd };
}

function wire(entry, fd) {
  entry ??= fd <= 2 ? 'pipe' : 'ignore';
  if (entry === 'pipe' || entry === 'overlapped') return { route: 'pipe' };
  if (entry === 'ignore') return { route: 'ignore' };
  if (entry === 'ipc') return { route: 'ipc', ipc: true };
  // A server goes by its socket, which the child can listen on.
  const listener = entry._handle ?? entry;
  if (listener.socket && 'fd' in listener) return { route: listener.fd };
  const shared = entry === 'inherit' ? fd : (entry.fd ?? entry);
  if (Number.isInteger(shared) && shared >= 0) return share(shared);
  if (typeof entry.pipe === 'function') return { route: 'pipe', stream: entry };
  if (typeof entry === 'string') {
    const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: '${entry}'`;
    throw codedError(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
  }
  throw invalidArgValue('stdio', entry);
}

exports.wiresOf = function wiresOf(stdio) {
  stdio ??= 'pipe';
  const entries = SHORTHANDS.includes(stdio) ? [stdio, stdio, stdio] : stdio;
  if (!Array.isArray(entries)) throw invalidArgValue('stdio', stdio);
  const wires = Array.from({ length: Math.max(3, entries.length) }, (_, fd) =>
    wire(entries[fd], fd),
  );
  if (wires.filter(({ ipc }) => ipc).length > 1) {
    throw codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
  }
  return wires;
};
