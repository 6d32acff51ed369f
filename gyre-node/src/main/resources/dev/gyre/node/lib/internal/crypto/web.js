// The global `crypto`: random values and digests.
'use strict';

const { bytesOf, runJob } = require('internal/crypto/bytes');
const { defineUnsupported } = require('internal/errors');

const random = () => require('internal/crypto/random');

class SubtleCrypto {
  digest(algorithm, data) {
    return new Promise((resolve, reject) => {
      const name = `${algorithm?.name ?? algorithm}`;
      if (!/^SHA-(1|256|384|512)$/i.test(name))
        throw new DOMException('Unrecognized algorithm name', 'NotSupportedError');
      const done = (error, memory) => (error ? reject(error) : resolve(memory));
      runJob(binding('crypto').hash, done, [name, bytesOf(data, 'data')], (memory) => memory);
    });
  }
}
defineUnsupported(
  SubtleCrypto.prototype,
  'crypto.subtle',
  'decrypt deriveBits deriveKey encrypt exportKey generateKey importKey sign unwrapKey verify wrapKey'.split(
    ' ',
  ),
);

class Crypto {
  subtle = new SubtleCrypto();

  getRandomValues(array) {
    return random().getRandomValues(array);
  }

  randomUUID() {
    return random().randomUUID();
  }
}

exports.webcrypto = new Crypto();
exports.subtle = exports.webcrypto.subtle;
