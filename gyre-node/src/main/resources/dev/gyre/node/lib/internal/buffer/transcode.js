// buffer.transcode. A character that the target lacks becomes a question mark.
'use strict';

const { Buffer } = require('buffer');
const { typedArrayName } = require('internal/buffer/checks');
const { findCodec } = require('internal/buffer/codecs');
const { invalidArgType } = require('internal/errors');

/** For each encoding of characters, those that it cannot hold. */
const MISSING = new Map([
  [findCodec('ascii'), /[^\0-\x7f]/gu],
  [findCodec('latin1'), /[^\0-\xff]/gu],
  [findCodec('utf8'), null],
  [findCodec('utf16le'), null],
]);

exports.transcode = function transcode(source, fromEncoding, toEncoding) {
  if (typedArrayName.call(source) !== 'Uint8Array') {
    throw invalidArgType('source', 'an instance of Buffer or Uint8Array', source);
  }
  if (source.length === 0) return Buffer.alloc(0);
  if (![fromEncoding, toEncoding].every((name) => MISSING.has(findCodec(name)))) {
    const code = 'U_ILLEGAL_ARGUMENT_ERROR';
    throw Object.assign(new Error(`Unable to transcode Buffer [${code}]`), { code, errno: 1 });
  }
  const text = Buffer.from(source.buffer, source.byteOffset, source.length).toString(fromEncoding);
  const missing = MISSING.get(findCodec(toEncoding));
  return Buffer.from(missing ? text.replace(missing, '?') : text, toEncoding);
};
