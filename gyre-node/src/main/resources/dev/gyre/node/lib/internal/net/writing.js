// How a net.Socket's writes reach its handle, or wait for one.
'use strict';

const { Buffer } = require('buffer');
const { STATE, closedError } = require('internal/net/socket-state');

const LARGE_CHUNK = 64 * 1024;

/** It proceeds in its turn among the listeners for 'connect'. */
function hold(socket, done, proceed) {
  if (!socket.connecting) return done(closedError());
  const state = socket[STATE];
  state.held = done;
  socket.once('connect', () => {
    if (state.held !== done) return;
    state.held = undefined;
    proceed();
  });
}

function send(socket, bytes, done) {
  const handle = socket._handle;
  if (!handle?.write) hold(socket, done, () => send(socket, bytes, done));
  else wrote(socket, handle.write(bytes, watched(socket, done)), done);
}

/** A write that completes later counts as activity then too. */
function watched(socket, done) {
  if (socket[STATE].idleTimer === undefined) return done;
  return (error) => {
    socket._unrefTimer();
    done(error);
  };
}

function wrote(socket, isComplete, done) {
  const state = socket[STATE];
  state.idleTimer?.refresh();
  if (isComplete) done();
  else state.lastUnsent = socket._handle?.unsent?.();
}

const bytesOf = (chunk, encoding) =>
  typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk;

/** Small chunks share a system call. A large one is not copied, as many sockets may share it. */
function joinSmall(chunks) {
  const groups = [[]];
  for (const chunk of chunks) {
    if (chunk.length > LARGE_CHUNK) groups.push([chunk], []);
    else groups.at(-1).push(chunk);
  }
  return groups
    .filter((group) => group.length > 0)
    .map((group) => (group.length === 1 ? group[0] : Buffer.concat(group)));
}

/** Most parts leave at once, so this loops where a chain of callbacks would fill the stack. */
function sendInTurn(socket, parts, done, first = 0) {
  for (let at = first; at < parts.length - 1; at++) {
    let isInline = true;
    let isSent = false;
    send(socket, parts[at], (error) => {
      if (error) done(error);
      else if (isInline) isSent = true;
      else sendInTurn(socket, parts, done, at + 1);
    });
    isInline = false;
    if (!isSent) return;
  }
  send(socket, parts.at(-1), done);
}

function writeOne(socket, chunk, encoding, done) {
  const isLatin1 = encoding === 'latin1';
  if ((isLatin1 || encoding === 'utf8') && typeof chunk === 'string' && socket._handle?.writeText) {
    const size = socket._handle.writeText(chunk, isLatin1, watched(socket, done));
    socket[STATE].bytesSent += size < 0 ? ~size : size;
    return wrote(socket, size >= 0, done);
  }
  const bytes = bytesOf(chunk, encoding);
  socket[STATE].bytesSent += bytes.length;
  send(socket, bytes, done);
}

function writeMany(socket, entries, done) {
  const parts = joinSmall(entries.map(({ chunk, encoding }) => bytesOf(chunk, encoding)));
  for (const part of parts) socket[STATE].bytesSent += part.length;
  sendInTurn(socket, parts, done);
}

module.exports = { hold, writeMany, writeOne };
