// The ECDH class: key agreement with keys as bare bytes.
'use strict';

const { bytesOf, encoded } = require('internal/crypto/bytes');
const { codedError, unsupported } = require('internal/errors');
const { validateString } = require('internal/validate');

const native = binding('keys');

function writePoint(key, encoding, format) {
  if (format === 'hybrid') throw unsupported('the hybrid form of a point');
  if (format && format !== 'compressed' && format !== 'uncompressed') {
    throw codedError(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
  }
  return encoded(native.writeRaw(key, format === 'compressed'), encoding);
}

const readPoint = (curve, key, encoding) =>
  native.readRaw('ec', curve, bytesOf(key, 'key', encoding));

class ECDH {
  #curve;
  #key;

  constructor(curve) {
    validateString(curve, 'curve');
    if (!native.curves().includes(curve)) {
      const message = `Invalid EC curve name, or one that the JDK lacks: ${curve}`;
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_CURVE', message);
    }
    this.#curve = curve;
  }

  static convertKey(key, curve, inputEncoding, outputEncoding, format) {
    validateString(curve, 'curve');
    return writePoint(readPoint(curve, key, inputEncoding), outputEncoding, format);
  }

  generateKeys(encoding, format) {
    this.#key = native.generateKeyPair(undefined, 'ec', 0, 0, this.#curve);
    return this.getPublicKey(encoding, format);
  }

  computeSecret(key, inputEncoding, outputEncoding) {
    const other = readPoint(this.#curve, key, inputEncoding);
    return encoded(native.diffieHellman(undefined, this.#ownKey(), other), outputEncoding);
  }

  getPublicKey(encoding, format) {
    return writePoint(this.#ownKey(), encoding, format);
  }

  getPrivateKey(encoding) {
    return encoded(native.writeScalar(this.#ownKey()), encoding);
  }

  setPrivateKey(key, encoding) {
    this.#key = native.readScalar(this.#curve, bytesOf(key, 'key', encoding));
    return this;
  }

  setPublicKey() {
    throw unsupported('ECDH.setPublicKey');
  }

  #ownKey() {
    if (this.#key !== undefined) return this.#key;
    const message = 'This ECDH has no key: call generateKeys or setPrivateKey first';
    throw codedError(Error, 'ERR_CRYPTO_INVALID_KEYPAIR', message);
  }
}

module.exports = { ECDH, createECDH: (curve) => new ECDH(curve) };
