// Connects a child's descriptors to the streams that were given in stdio. A child gets the
// descriptor of a socket or pipe where it can. Else this process copies the bytes.
'use strict';

const { Writable } = require('stream');
const { StreamHandle } = require('internal/net/handle');
const { takeUnread } = require('internal/net/socket');

const native = binding('children');

/** The streams that a child reads, and that this process must not drain. */
const readByChild = new WeakSet();

const isInput = (fd) => fd === 0 || fd > 2;

/** Gives the wire a descriptor as its route, or else a `handle` to copy from and to. */
function prepare(wire, fd) {
  const { stream } = wire;
  const handle = stream._handle;
  if (!(handle instanceof StreamHandle)) return;
  let isWhole = true;
  if (isInput(fd)) {
    readByChild.add(stream.pause());
    const unread = takeUnread(stream);
    handle.unshift(unread);
    // What has left the kernel can reach the child only through this process.
    isWhole = unread.length === 0;
  }
  const copy = isWhole ? native.copyDescriptor(handle.stream) : undefined;
  if (copy) [wire.route, wire.copy] = copy;
  else wire.handle = handle;
}

/** Runs `start` with the wires' streams made ready for it. */
function lending(wires, start) {
  try {
    wires.forEach((wire, fd) => wire.stream && prepare(wire, fd));
    return start();
  } finally {
    for (const { copy } of wires) if (copy) native.closeCopy(copy);
  }
}

function feed(pipe, owner) {
  const handle = owner.share();
  handle.start({
    onData: (chunk) => pipe.write(chunk) || handle.pause(),
    onEnd: () => pipe.end(),
    onError: () => pipe.end(),
  });
  pipe.on('drain', () => handle.resume());
  pipe.once('close', () => {
    owner.start();
    handle.close();
  });
  handle.resume();
}

function drain(pipe, owner) {
  const handle = owner.share();
  const sink = new Writable({ write: (chunk, _, done) => handle.write(chunk, done) && done() });
  sink.on('error', () => pipe.destroy()).once('close', () => handle.close());
  pipe.pipe(sink);
  pipe.once('close', () => sink.end());
}

/** Copies below the stream, so that the program may destroy it, as it could a descriptor's copy. */
function joinHandle(pipe, fd, handle) {
  pipe.on('error', () => {});
  pipe.allowHalfOpen = true;
  if (isInput(fd)) feed(pipe, handle);
  if (fd > 0) drain(pipe, handle);
  if (fd > 2) pipe.once('end', () => pipe.destroy());
}

/** A stream that closes early ends the child's input, or breaks its output, as a pipe would. */
function joinStream(pipe, fd, stream) {
  const hangUp = () => (fd === 0 ? pipe.end() : pipe.destroy());
  stream.once('close', hangUp);
  pipe.once('close', () => stream.off('close', hangUp));
  pipe.on('error', () => stream.unpipe?.(pipe));
  if (fd === 0) stream.pipe(pipe);
  else pipe.pipe(stream, { end: false });
}

module.exports = { joinHandle, joinStream, lending, readByChild };
