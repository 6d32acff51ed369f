// The algorithms of Web Crypto that have key pairs. See algorithms.js for their shape.
'use strict';

const { Buffer } = require('buffer');
const { copyOf } = require('internal/crypto/bytes');
const { KeyObject, handleOf } = require('internal/crypto/keys');
const { stateOf } = require('internal/crypto/web/key');
const {
  bytesIn,
  bytesMember,
  check,
  countMember,
  hashMember,
  member,
  onPool,
} = require('internal/crypto/web/parameters');

const { RSA_PKCS1_OAEP_PADDING, RSA_PKCS1_PSS_PADDING } = require('internal/crypto/constants');
const native = binding('keys');

const CURVES = {
  __proto__: null,
  'P-256': 'prime256v1',
  'P-384': 'secp384r1',
  'P-521': 'secp521r1',
};
const NONE = new ArrayBuffer(0);

const handleIn = ({ inner }) => handleOf(inner, inner.type === 'private');

const generate = async (...args) =>
  new KeyObject('private', await onPool(native.generateKeyPair, ...args));

/** `how` gives those of the digest, padding, salt length and context that the algorithm has. */
const signing = (how) => ({
  usages: { private: ['sign'], public: ['verify'] },
  sign: (parameters, key, data) => onPool(native.sign, ...signingOf(how, parameters, key), data),
  verify: (parameters, key, data, signature) =>
    onPool(native.verify, ...signingOf(how, parameters, key), data, signature),
});

function signingOf(how, parameters, key) {
  const { digest, padding, saltLength, context } = how(parameters, key.algorithm);
  return [handleIn(key), digest, padding, saltLength, true, context];
}

function oaep(parameters, key, data) {
  const label = bytesIn(parameters.label ?? NONE, 'label');
  const padding = [RSA_PKCS1_OAEP_PADDING, key.algorithm.hash.name, label];
  return onPool(native.rsa, handleIn(key), key.inner.type === 'public', ...padding, data);
}

const agreeing = {
  usages: { private: ['deriveKey', 'deriveBits'], public: [] },
  async deriveBits(parameters, key, length) {
    const other = stateOf(member(parameters, 'public'), 'public');
    check(other.inner.type === 'public', 'InvalidAccess', 'algorithm.public must be a public key');
    const agrees = ['name', 'namedCurve'].every((it) => other.algorithm[it] === key.algorithm[it]);
    check(
      agrees,
      'InvalidAccess',
      other.algorithm.name === key.algorithm.name
        ? 'Named curve mismatch'
        : 'key algorithm mismatch',
    );
    const secret = await onPool(native.diffieHellman, handleIn(key), handleIn(other));
    if (length === null) return secret;
    check(length <= 8 * secret.byteLength, 'Operation', 'derived bit length is too small');
    const bytes = new Uint8Array(secret.slice(0, Math.ceil(length / 8)));
    if (length % 8 > 0) bytes[bytes.length - 1] &= 0xff00 >> (length % 8);
    return bytes.buffer;
  },
};

/** `jwkAlg` takes the number in the name of a SHA-1 or SHA-2 hash. */
const rsaKeys = (jwkAlg) => ({
  keyType: 'rsa',
  describe(parameters, key) {
    const { modulusLength, publicExponent } = key.asymmetricKeyDetails;
    const digits = publicExponent.toString(16);
    const bytes = Buffer.from(digits.length % 2 ? `0${digits}` : digits, 'hex');
    return { modulusLength, publicExponent: new Uint8Array(bytes), hash: hashMember(parameters) };
  },
  jwkAlgs: ({ hash }) => (hash.name.startsWith('SHA-') ? [jwkAlg(hash.name.slice(4))] : []),
  generate(parameters) {
    hashMember(parameters);
    const bits = countMember(parameters, 'modulusLength');
    const bytes = copyOf(bytesMember(parameters, 'publicExponent'));
    const exponent = bytes.reduce((number, byte) => 256 * number + byte, 0);
    check(exponent < 2 ** 32, 'Operation', 'publicExponent must fit in 32 bits');
    return generate('rsa', bits, exponent, '');
  },
});

function curveIn(parameters) {
  const namedCurve = `${member(parameters, 'namedCurve')}`;
  check(namedCurve in CURVES, 'NotSupported', 'Unrecognized namedCurve');
  return namedCurve;
}

const nistKeys = {
  keyType: 'ec',
  describe(parameters, key) {
    const namedCurve = curveIn(parameters);
    const isOnIt = key.asymmetricKeyDetails.namedCurve === CURVES[namedCurve];
    check(isOnIt, 'Data', 'Named curve mismatch');
    return { namedCurve };
  },
  curveIn,
  generate: (parameters) => generate('ec', 0, 0, curveIn(parameters)),
};

const namedKeys = (keyType) => ({
  keyType,
  describe: () => ({}),
  curveIn: () => '',
  generate: () => generate(keyType, 0, 0, ''),
});

const edwards = (name) => ({
  ...namedKeys(name.toLowerCase()),
  ...signing(({ context = NONE }) =>
    name === 'Ed448' ? { context: bytesIn(context, 'context') } : {},
  ),
  jwkAlgs: () => [name, 'EdDSA'],
});

module.exports = {
  'RSASSA-PKCS1-v1_5': {
    ...rsaKeys((bits) => `RS${bits}`),
    ...signing((parameters, { hash }) => ({ digest: hash.name })),
  },
  'RSA-PSS': {
    ...rsaKeys((bits) => `PS${bits}`),
    ...signing((given, { hash }) => ({
      digest: hash.name,
      padding: RSA_PKCS1_PSS_PADDING,
      saltLength: Math.min(countMember(given, 'saltLength'), 2 ** 31 - 1),
    })),
  },
  'RSA-OAEP': {
    ...rsaKeys((bits) => (bits === '1' ? 'RSA-OAEP' : `RSA-OAEP-${bits}`)),
    usages: { private: ['decrypt', 'unwrapKey'], public: ['encrypt', 'wrapKey'] },
    encrypt: oaep,
    decrypt: oaep,
  },
  ECDSA: {
    ...nistKeys,
    jwkAlgs: ({ namedCurve }) => [
      undefined,
      `ES${namedCurve === 'P-521' ? 512 : namedCurve.slice(2)}`,
    ],
    ...signing((parameters) => ({ digest: hashMember(parameters).name })),
  },
  ECDH: { ...nistKeys, ...agreeing },
  Ed25519: edwards('Ed25519'),
  Ed448: edwards('Ed448'),
  X25519: { ...namedKeys('x25519'), ...agreeing },
  X448: { ...namedKeys('x448'), ...agreeing },
};
