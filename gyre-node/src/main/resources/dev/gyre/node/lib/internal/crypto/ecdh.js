// The ECDH class: key agreement with keys as bare bytes.
'use strict';

const { bytesOf, encoded } = require('internal/crypto/bytes');
const { codedError } = require('internal/errors');
const { validateString } = require('internal/validate');
const { warnOnce } = require('internal/warn-once');

const native = binding('keys');

const STATE = Symbol('ecdh');
const HYBRID = 6;

const failure = (message) =>
  Object.assign(new Error(message), { code: 'ERR_CRYPTO_OPERATION_FAILED' });

function writePoint(key, encoding, format) {
  if (format && !['compressed', 'uncompressed', 'hybrid'].includes(format)) {
    throw codedError(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
  }
  const point = encoded(native.writeRaw(key, format === 'compressed'));
  if (format === 'hybrid') point[0] = HYBRID | (point.at(-1) & 1);
  return encoded(point, encoding);
}

function readPoint(curve, key, encoding) {
  try {
    return native.readRaw('ec', curve, bytesOf(key, 'key', encoding));
  } catch (error) {
    if (error.code !== 'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY') throw error;
    throw failure('Failed to convert Buffer to EC_POINT');
  }
}

function ECDH(curve) {
  if (!(this instanceof ECDH)) return new ECDH(curve);
  validateString(curve, 'curve');
  if (!native.curves().includes(curve)) {
    throw codedError(TypeError, 'ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name');
  }
  this[STATE] = { curve };
}

ECDH.convertKey = function convertKey(key, curve, inputEncoding, outputEncoding, format) {
  validateString(curve, 'curve');
  return writePoint(readPoint(curve, key, inputEncoding), outputEncoding, format);
};

Object.assign(ECDH.prototype, {
  generateKeys(encoding, format) {
    const state = this[STATE];
    state.public = state.private = native.generateKeyPair(undefined, 'ec', 0, 0, state.curve);
    return this.getPublicKey(encoding, format);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const state = this[STATE];
    const isPair = state.private && writePoint(state.private).equals(writePoint(state.public));
    if (!isPair) throw codedError(Error, 'ERR_CRYPTO_INVALID_KEYPAIR', 'Invalid key pair');
    const other = native.readRaw('ec', state.curve, bytesOf(key, 'key', inputEncoding));
    return encoded(native.diffieHellman(undefined, state.private, other), outputEncoding);
  },

  getPublicKey(encoding, format) {
    if (this[STATE].public === undefined) throw failure('Failed to get ECDH public key');
    return writePoint(this[STATE].public, encoding, format);
  },

  getPrivateKey(encoding) {
    if (this[STATE].private === undefined) throw failure('Failed to get ECDH private key');
    return encoded(native.writeScalar(this[STATE].private), encoding);
  },

  setPrivateKey(key, encoding) {
    const state = this[STATE];
    state.public = state.private = native.readScalar(state.curve, bytesOf(key, 'key', encoding));
    return this;
  },

  setPublicKey(key, encoding) {
    warnOnce('ecdh.setPublicKey() is deprecated.', 'DeprecationWarning', 'DEP0031');
    this[STATE].public = readPoint(this[STATE].curve, key, encoding);
    return this;
  },
});

module.exports = { ECDH, createECDH: (curve) => new ECDH(curve) };
