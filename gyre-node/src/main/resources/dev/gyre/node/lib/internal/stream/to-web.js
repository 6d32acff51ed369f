// Web streams over Node's streams.
'use strict';

const { Buffer } = require('buffer');
const { AbortError } = require('internal/abort');
const { invalidArgType } = require('internal/errors');
const { finished, isReadable, isWritable } = require('stream');
const { ReadableStream, WritableStream } = require('stream/web');

const ignore = () => {};

/** Calls `done` when one side of a stream is over. Closing early counts as an abort. */
function whenOver(stream, side, done) {
  // The web stream reports errors from here on.
  stream.on('error', ignore);
  finished(stream, { readable: side === 'readable', writable: side === 'writable' }, (error) => {
    const isEarly = error?.code === 'ERR_STREAM_PREMATURE_CLOSE';
    done(isEarly ? new AbortError({ reason: error }) : error);
  });
}

const destroy = (stream, reason) => void stream.destroy(reason ?? new AbortError());

function strategyOf(highWaterMark, objectMode) {
  if (objectMode) return { highWaterMark };
  return { highWaterMark, size: (chunk) => chunk?.byteLength ?? chunk?.length ?? 1 };
}

exports.Readable = function toWeb(source, options = {}) {
  if (typeof source?._readableState !== 'object') {
    throw invalidArgType('streamReadable', 'an stream.Readable', source);
  }
  if (!isReadable(source)) {
    const start = (controller) =>
      source.errored ? controller.error(source.errored) : controller.close();
    return new ReadableStream({ start });
  }
  const objectMode = source.readableObjectMode;
  let isCanceled = false;
  function start(controller) {
    whenOver(source, 'readable', (error) => {
      if (error) controller.error(error);
      else if (!isCanceled) controller.close();
    });
    source.pause().on('data', (chunk) => {
      if (isCanceled) return;
      // A copy, since the reader may transfer memory that the source still uses.
      controller.enqueue(!objectMode && Buffer.isBuffer(chunk) ? new Uint8Array(chunk) : chunk);
      if (controller.desiredSize <= 0) source.pause();
    });
  }
  function cancel(reason) {
    isCanceled = true;
    destroy(source, reason);
  }
  const strategy = options?.strategy ?? strategyOf(source.readableHighWaterMark, objectMode);
  return new ReadableStream({ start, pull: () => void source.resume(), cancel }, strategy);
};

exports.Writable = function toWeb(sink) {
  if (typeof sink?.write !== 'function' || typeof sink.on !== 'function') {
    throw invalidArgType('streamWritable', 'an stream.Writable', sink);
  }
  if (!isWritable(sink)) {
    const closed = new WritableStream();
    closed.close();
    return closed;
  }
  // The web stream runs one operation at a time: a write that awaits 'drain', or the close.
  let pending;
  let isClosing = false;
  const wait = () => (pending = Promise.withResolvers()).promise;
  function start(controller) {
    sink.on('drain', () => isClosing || pending?.resolve());
    whenOver(sink, 'writable', (error) => {
      if (error) pending?.reject(error);
      else pending?.resolve();
      if (error || !isClosing) controller.error(error ?? new AbortError());
    });
  }
  function write(chunk) {
    sink.write(chunk);
    return sink.writableNeedDrain ? wait() : undefined;
  }
  function close() {
    isClosing = true;
    const closed = wait();
    sink.end();
    return closed;
  }
  return new WritableStream(
    { start, write, close, abort: (reason) => destroy(sink, reason) },
    strategyOf(sink.writableHighWaterMark, sink.writableObjectMode),
  );
};

exports.Duplex = function toWeb(duplex) {
  if (typeof duplex?._readableState !== 'object' || typeof duplex._writableState !== 'object') {
    throw invalidArgType('duplex', 'an stream.Duplex', duplex);
  }
  return { writable: exports.Writable(duplex), readable: exports.Readable(duplex) };
};
