'use strict';

const { codedError, defineUnsupported, invalidArgType } = require('internal/errors');
const { defineLazy } = require('internal/lazy');

const words = (text) => text.split(/\s+/);

const SOURCES = {
  asymmetric: `Sign Verify createSign createVerify diffieHellman getCurves privateDecrypt
    privateEncrypt publicDecrypt publicEncrypt sign verify`,
  certificates: 'X509Certificate',
  ciphers: 'Cipheriv Decipheriv createCipheriv createDecipheriv getCipherInfo getCiphers',
  derivation: 'hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync',
  'diffie-hellman': `DiffieHellman DiffieHellmanGroup createDiffieHellman createDiffieHellmanGroup
    getDiffieHellman`,
  ecdh: 'ECDH createECDH',
  generation: 'generateKey generateKeyPair generateKeyPairSync generateKeySync',
  hashes: 'Hash Hmac createHash createHmac getHashes hash',
  keys: 'KeyObject createPrivateKey createPublicKey createSecretKey',
  primes: 'checkPrime checkPrimeSync generatePrime generatePrimeSync',
  spkac: 'Certificate',
  random: 'getRandomValues randomBytes randomFill randomFillSync randomInt randomUUID',
  'web/global': 'subtle webcrypto',
};
for (const [id, names] of Object.entries(SOURCES)) {
  for (const name of words(names))
    defineLazy(exports, name, () => require(`internal/crypto/${id}`)[name]);
}

defineLazy(exports, 'constants', () => require('internal/crypto/constants'));

for (const name of ['prng', 'pseudoRandomBytes', 'rng']) {
  defineLazy(exports, name, () => exports.randomBytes, false);
}

exports.getFips = () => 0;

exports.timingSafeEqual = function timingSafeEqual(buf1, buf2) {
  for (const [name, value] of Object.entries({ buf1, buf2 })) {
    if (!require('internal/crypto/bytes').isBytes(value)) {
      throw invalidArgType(
        name,
        'an instance of ArrayBuffer, Buffer, TypedArray, or DataView',
        value,
      );
    }
  }
  if (buf1.byteLength !== buf2.byteLength) {
    const message = 'Input buffers must have the same byte length';
    throw codedError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', message);
  }
  return binding('crypto').isEqual(buf1, buf2);
};

defineUnsupported(
  exports,
  'crypto',
  words('argon2 argon2Sync decapsulate encapsulate secureHeapUsed setEngine setFips'),
);
