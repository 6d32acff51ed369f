// The names of ALPN, which come as an array, or in the protocol's form: each after its length.
'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');

function packed(names) {
  const parts = names.flatMap((name, index) => {
    const bytes = Buffer.from(name);
    if (bytes.length >= 1 && bytes.length <= 255) return [Buffer.of(bytes.length), bytes];
    const problem =
      bytes.length === 0
        ? 'is 0. It must be >= 1'
        : 'exceeds the maximum length. It must be <= 255';
    const message = `The byte length of the protocol at index ${index} ${problem}. Received ${bytes.length}`;
    throw codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
  });
  return Buffer.concat(parts);
}

exports.convertALPNProtocols = function convertALPNProtocols(given, out) {
  if (Array.isArray(given)) out.ALPNProtocols = packed(given);
  else if (ArrayBuffer.isView(given)) {
    out.ALPNProtocols = Buffer.from(
      new Uint8Array(given.buffer, given.byteOffset, given.byteLength),
    );
  }
};

exports.protocolsOf = function protocolsOf(given) {
  const out = { ALPNProtocols: [] };
  exports.convertALPNProtocols(given, out);
  const bytes = out.ALPNProtocols;
  const names = [];
  for (let at = 0; at < bytes.length; at += bytes[at] + 1) {
    names.push(bytes.toString('latin1', at + 1, at + 1 + bytes[at]));
  }
  return names;
};
