// What crypto's functions take as bytes, and how they give them back.
'use strict';

const { Buffer } = require('buffer');
const { isMemory } = require('internal/buffer/checks');
const { invalidArgType, invalidArgValue } = require('internal/errors');

exports.isBytes = (value) => ArrayBuffer.isView(value) || isMemory(value);

exports.bytesOf = function bytesOf(value, name, encoding) {
  if (typeof value === 'string')
    return Buffer.from(value, encoding === 'buffer' ? 'utf8' : encoding);
  if (exports.isBytes(value)) return value;
  const kinds = 'of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView';
  throw invalidArgType(name, kinds, value);
};

/** The data of update(), which may not be a bare ArrayBuffer. */
exports.dataOf = function dataOf(value, encoding, name = 'data') {
  if (typeof value === 'string') {
    const name = Buffer.isEncoding(encoding) ? encoding : 'utf8';
    if (value.length % 2 !== 0 && name.toLowerCase() === 'hex') {
      throw invalidArgValue('encoding', name, `is invalid for data of length ${value.length}`);
    }
    return Buffer.from(value, name);
  }
  if (ArrayBuffer.isView(value)) return value;
  throw invalidArgType(
    name,
    'of type string or an instance of Buffer, TypedArray, or DataView',
    value,
  );
};

exports.copyOf = (bytes) =>
  Buffer.from(new Uint8Array(bytes.buffer ?? bytes, bytes.byteOffset, bytes.byteLength));

exports.encoded = function encoded(memory, encoding) {
  const bytes = Buffer.from(memory);
  const name = encoding === undefined ? '' : `${encoding}`;
  return Buffer.isEncoding(name) ? bytes.toString(name) : bytes;
};

/** Runs a job of the binding: on the pool if there is a callback, or else now. */
exports.runJob = function runJob(job, callback, args, finish = (memory) => Buffer.from(memory)) {
  if (callback === undefined) return finish(job(undefined, ...args));
  job(
    (failure, result) => {
      let value;
      try {
        if (failure) throw failure;
        value = finish(result);
      } catch (error) {
        return callback(error);
      }
      callback(null, value);
    },
    ...args,
  );
};
