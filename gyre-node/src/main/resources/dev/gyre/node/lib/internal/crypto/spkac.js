// crypto.Certificate, which reads the signed keys of HTML's old keygen element.
'use strict';

const { Buffer } = require('buffer');
const { bytesOf, copyOf } = require('internal/crypto/bytes');

function read(spkac, encoding) {
  const text = copyOf(bytesOf(spkac, 'spkac', encoding)).latin1Slice();
  const [key, challenge, isSigned] =
    binding('certificates').spkac(Buffer.from(text, 'base64')) ?? [];
  return {
    key: key ? Buffer.from(key) : '',
    challenge: key ? Buffer.from(challenge) : '',
    isSigned,
  };
}

function Certificate() {
  if (!(this instanceof Certificate)) return new Certificate();
}

const methods = {
  exportChallenge: (spkac, encoding) => read(spkac, encoding).challenge,
  exportPublicKey: (spkac, encoding) => read(spkac, encoding).key,
  verifySpkac: (spkac, encoding) => read(spkac, encoding).isSigned === true,
};
Object.assign(Certificate.prototype, methods);

exports.Certificate = Object.assign(Certificate, methods);
