// The algorithms of Web Crypto whose keys are secret bytes. See algorithms.js for their shape.
'use strict';

const { copyOf } = require('internal/crypto/bytes');
const { createSecretKey, secretOf } = require('internal/crypto/keys');
const {
  bytesIn,
  bytesMember,
  check,
  countIn,
  countMember,
  hashMember,
  onPool,
} = require('internal/crypto/web/parameters');

const native = binding('crypto');

const AES_LENGTHS = [128, 192, 256];
const TAG_LENGTHS = [32, 64, 96, 104, 112, 120, 128];
const HASH_BLOCK_BITS = { 'SHA-1': 512, 'SHA-256': 512, 'SHA-384': 1024, 'SHA-512': 1024 };
const WRAPPING = ['wrapKey', 'unwrapKey'];

function wholeBytes(bits) {
  check(bits !== null && bits % 8 === 0, 'Operation', 'The length must be a multiple of 8');
  return bits / 8;
}

const generatorFor = (keyLength) => async (parameters) =>
  createSecretKey(await onPool(native.randomBytes, wholeBytes(keyLength(parameters))));

function aesLength(parameters) {
  const length = countMember(parameters, 'length');
  check(AES_LENGTHS.includes(length), 'Operation', 'AES key length must be 128, 192, or 256 bits');
  return length;
}

/** `inputs` gives the last arguments of the job. */
function aes(mode, inputs) {
  const run = (encrypts) => (parameters, key, data) =>
    onPool(native.aes, mode, encrypts, secretOf(key.inner), data, ...inputs(parameters));
  const ways = mode === 'KW' ? WRAPPING : ['encrypt', 'decrypt'];
  return {
    usages: { secret: [...ways, ...WRAPPING] },
    describe(parameters, key) {
      const length = 8 * key.symmetricKeySize;
      check(AES_LENGTHS.includes(length), 'Data', 'Invalid key length');
      return { length };
    },
    jwkAlgs: ({ length }) => [`A${length}${mode}`],
    keyLength: aesLength,
    generate: generatorFor(aesLength),
    [ways[0]]: run(true),
    [ways[1]]: run(false),
  };
}

function block(parameters, name) {
  const bytes = bytesMember(parameters, name);
  check(bytes.byteLength === 16, 'Operation', `algorithm.${name} must contain exactly 16 bytes`);
  return bytes;
}

function counterInputs(parameters) {
  const length = countMember(parameters, 'length');
  check(length >= 1 && length <= 128, 'Operation', 'algorithm.length must be between 1 and 128');
  return [block(parameters, 'counter'), length];
}

function gcmInputs(parameters) {
  const { additionalData = new ArrayBuffer(0) } = parameters;
  const tagLength = countIn(parameters.tagLength ?? 128, 'tagLength');
  const iv = bytesMember(parameters, 'iv');
  check(iv.byteLength >= 12 && iv.byteLength <= 128, 'Operation', 'The iv must be 12 to 128 bytes');
  check(TAG_LENGTHS.includes(tagLength), 'Operation', `${tagLength} is not a valid tag length`);
  return [iv, tagLength, bytesIn(additionalData, 'additionalData')];
}

function hmacLength(parameters) {
  const { name } = hashMember(parameters);
  const length =
    parameters.length === undefined ? HASH_BLOCK_BITS[name] : countMember(parameters, 'length');
  check(length !== undefined, 'NotSupported', `A key for ${name} needs a length`);
  check(length > 0, 'Operation', 'Zero-length key is not supported');
  return length;
}

const mac = (parameters, { inner, algorithm }, data) =>
  onPool(native.hmac, algorithm.hash.name, secretOf(inner), data);

const HMAC = {
  usages: { secret: ['sign', 'verify'] },
  describe(parameters, key) {
    const hash = hashMember(parameters);
    const length = 8 * key.symmetricKeySize;
    check(length > 0, 'Data', 'Zero-length key is not supported');
    check(Number(parameters.length ?? length) === length, 'Data', 'Invalid key length');
    return { hash, length };
  },
  jwkAlgs: ({ hash }) => (hash.name in HASH_BLOCK_BITS ? [`HS${hash.name.slice(4)}`] : []),
  keyLength: hmacLength,
  generate: generatorFor(hmacLength),
  sign: mac,
  async verify(parameters, key, data, signature) {
    const claimed = copyOf(signature);
    return native.isEqual(await mac(parameters, key, data), claimed);
  },
};

/** `input` gives the job's argument after the salt. */
const derivation = (job, input) => ({
  usages: { secret: ['deriveKey', 'deriveBits'] },
  isNeverExtractable: true,
  describe: () => ({}),
  keyLength: () => null,
  deriveBits(parameters, key, length) {
    const { name } = hashMember(parameters);
    const salt = bytesMember(parameters, 'salt');
    const last = input(parameters, length, name);
    return onPool(job, name, secretOf(key.inner), salt, last, wholeBytes(length));
  },
});

module.exports = {
  'AES-CBC': aes('CBC', (parameters) => [block(parameters, 'iv')]),
  'AES-CTR': aes('CTR', counterInputs),
  'AES-GCM': aes('GCM', gcmInputs),
  'AES-KW': aes('KW', () => []),
  HMAC,
  HKDF: derivation(native.hkdf, (parameters, length, hash) => {
    check(length <= 8 * 255 * native.hashSize(hash), 'Operation', 'The length is too great');
    return bytesMember(parameters, 'info');
  }),
  PBKDF2: derivation(native.pbkdf2, (parameters) => {
    const iterations = countMember(parameters, 'iterations');
    check(iterations > 0, 'Operation', 'iterations cannot be zero');
    return iterations;
  }),
};
