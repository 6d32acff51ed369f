// Node's streams over web streams.
'use strict';

const { AbortError } = require('internal/abort');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateBoolean, validateObject } = require('internal/validate');
const { Duplex, Readable, Writable } = require('stream');
const web = require('stream/web');

const ignore = () => {};

function requireWeb(value, className, name) {
  if (value instanceof web[className]) return;
  throw invalidArgType(name, `an instance of ${className}`, value);
}

/** A callback runs outside the promise, so that what it throws is an uncaught exception. */
function report(promise, callback) {
  promise.then(
    () => process.nextTick(callback),
    (error) => process.nextTick(callback, error ?? new AbortError()),
  );
}

function settingsOf(options) {
  validateObject(options, 'options');
  const { allowHalfOpen = false, decodeStrings = true, objectMode = false } = options;
  const { encoding, highWaterMark, signal } = options;
  validateBoolean(objectMode, 'options.objectMode');
  validateBoolean(decodeStrings, 'options.decodeStrings');
  if (encoding !== undefined && !require('buffer').Buffer.isEncoding(encoding)) {
    throw invalidArgValue('options.encoding', encoding);
  }
  return { allowHalfOpen, decodeStrings, encoding, highWaterMark, objectMode, signal };
}

function readingFrom(reader) {
  return {
    read() {
      reader
        .read()
        .then(({ value, done }) => this.push(done ? null : value))
        .catch((error) => this.destroy(error ?? new AbortError()));
    },
  };
}

function writingTo(writer) {
  const send = (chunks) =>
    writer.ready.then(() => Promise.all(chunks.map((chunk) => writer.write(chunk))));
  return {
    write: (chunk, encoding, callback) => report(send([chunk]), callback),
    writev: (entries, callback) => report(send(entries.map(({ chunk }) => chunk)), callback),
    final: (callback) => report(writer.close(), callback),
  };
}

function adapt(Type, { readable, writable }, options) {
  const settings = settingsOf(options);
  const reader = readable?.getReader();
  const writer = writable?.getWriter();
  const stream = new Type({
    ...settings,
    ...(reader && readingFrom(reader)),
    ...(writer && writingTo(writer)),
    destroy(error, callback) {
      const ends = [reader?.cancel(error), error ? writer?.abort(error) : writer?.close()];
      Promise.allSettled(ends).then(() => process.nextTick(callback, error));
    },
  });
  const fail = (error) => stream.destroy(error ?? new AbortError());
  reader?.closed.then(ignore, fail);
  writer?.closed.then(ignore, fail);
  return stream;
}

exports.Readable = function fromWeb(readable, options = {}) {
  requireWeb(readable, 'ReadableStream', 'readableStream');
  return adapt(Readable, { readable }, options);
};

exports.Writable = function fromWeb(writable, options = {}) {
  requireWeb(writable, 'WritableStream', 'writableStream');
  return adapt(Writable, { writable }, options);
};

exports.Duplex = function fromWeb(pair = {}, options = {}) {
  validateObject(pair, 'pair');
  requireWeb(pair.readable, 'ReadableStream', 'pair.readable');
  requireWeb(pair.writable, 'WritableStream', 'pair.writable');
  return adapt(Duplex, pair, options);
};
