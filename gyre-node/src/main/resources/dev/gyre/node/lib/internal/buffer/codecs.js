// Encodings by name. A codec is { name, toBytes(text), toText(bytes, start, end),
// write(bytes, start, end, text) }.
'use strict';

const native = binding('buffer');

const CODECS = new Map([
  ['utf8', native.utf8],
  ['utf-8', native.utf8],
  ['utf16le', native.utf16le],
  ['utf-16le', native.utf16le],
  ['ucs2', native.utf16le],
  ['ucs-2', native.utf16le],
  ['latin1', native.latin1],
  ['binary', native.latin1],
  ['ascii', native.ascii],
  ['base64', native.base64],
  ['base64url', native.base64url],
  ['hex', native.hex],
]);

const findCodec = (name) => CODECS.get(name) ?? CODECS.get(`${name}`.toLowerCase());

function codecFor(name = 'utf8') {
  const codec = findCodec(name);
  if (codec !== undefined) return codec;
  const { codedError } = require('internal/errors');
  throw codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
}

module.exports = { codecFor, findCodec };
