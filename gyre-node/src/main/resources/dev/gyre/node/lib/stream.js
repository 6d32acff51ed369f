// Node's streams, from the readable-stream package. Its own entry point loads every file at once,
// so this one assembles the module itself, and leaves each part until it is used.
'use strict';

const { Buffer } = require('buffer');
const { defineLazy } = require('internal/lazy');
const { part } = require('internal/stream/package');

const classes = () => require('internal/stream/classes');
const { Stream } = part('legacy');

function builtOnClasses(name) {
  classes();
  return part(name);
}

function promisified(callbackForm, name) {
  return Object.defineProperty(callbackForm, Symbol.for('nodejs.util.promisify.custom'), {
    get: () => Stream.promises[name],
    enumerable: true,
  });
}

for (const name of ['isDestroyed', 'isDisturbed', 'isErrored', 'isReadable', 'isWritable'])
  defineLazy(Stream, name, () => part('utils')[name]);
Stream.Stream = Stream;
for (const name of ['Readable', 'Writable', 'Duplex'])
  defineLazy(Stream, name, () => classes()[name]);
defineLazy(Stream, 'addAbortSignal', () => part('add-abort-signal').addAbortSignal);
defineLazy(Stream, 'finished', () => promisified(part('end-of-stream'), 'finished'));
defineLazy(Stream, 'destroy', () => part('destroy').destroyer);
for (const name of ['getDefaultHighWaterMark', 'setDefaultHighWaterMark'])
  defineLazy(Stream, name, () => classes()[name]);

// The package admits chunks through these two. Node 24 takes any view of memory.
Stream._isUint8Array = ArrayBuffer.isView;
Stream._uint8ArrayToBuffer = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

defineLazy(Stream, 'Transform', () => builtOnClasses('transform'));
defineLazy(Stream, 'PassThrough', () => builtOnClasses('passthrough'));
defineLazy(Stream, 'pipeline', () =>
  promisified(require('internal/stream/pipeline').pipeline, 'pipeline'),
);
defineLazy(Stream, 'compose', () => builtOnClasses('compose'));
defineLazy(Stream, 'duplexPair', () => require('internal/stream/duplex-pair'));
defineLazy(Stream, 'promises', () => require('stream/promises'));

module.exports = Stream;
