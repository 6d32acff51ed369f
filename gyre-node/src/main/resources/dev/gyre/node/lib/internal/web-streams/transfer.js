// The successors of streams that structuredClone transfers. Chunks are cloned as they cross.
'use strict';

const DOMException = require('internal/dom-exception');
const { structuredClone } = require('internal/structured-clone');
const { ReadableStream, TransformStream, WritableStream } = require('stream/web');

function requireUnlocked(...streams) {
  if (streams.some((stream) => stream.locked)) {
    throw new DOMException('Cannot transfer a locked stream', 'DataCloneError');
  }
}

exports.notListed = () =>
  new DOMException(
    'Object that needs transfer was found in message but not listed in transferList',
    'DataCloneError',
  );

exports.ReadableStream = (stream) => {
  requireUnlocked(stream);
  const reader = stream.getReader();
  async function pull(controller) {
    const { value, done } = await reader.read();
    if (!done) return controller.enqueue(structuredClone(value));
    reader.releaseLock();
    return controller.close();
  }
  return new ReadableStream({ pull, cancel: (reason) => reader.cancel(reason) });
};

exports.WritableStream = (stream) => {
  requireUnlocked(stream);
  const writer = stream.getWriter();
  return new WritableStream({
    write: (chunk) => writer.write(structuredClone(chunk)),
    close: () => writer.close(),
    abort: (reason) => writer.abort(reason),
  });
};

exports.TransformStream = ({ readable, writable }) => {
  requireUnlocked(readable, writable);
  return Object.defineProperties(new TransformStream(), {
    readable: { value: exports.ReadableStream(readable) },
    writable: { value: exports.WritableStream(writable) },
  });
};
