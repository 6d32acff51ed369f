// Signatures, RSA encryption and key agreement.
'use strict';

const { Buffer } = require('buffer');
const { bytesOf, copyOf, dataOf, encoded, runJob } = require('internal/crypto/bytes');
const { handleOf } = require('internal/crypto/keys');
const { STATE, defineLazyStream } = require('internal/crypto/lazy-stream');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateFunction, validateObject, validateString } = require('internal/validate');

const constants = require('internal/crypto/constants');
const native = binding('keys');

function contextOf({ context }) {
  if (context === undefined) return undefined;
  if (!ArrayBuffer.isView(context)) {
    const kinds = 'an instance of Buffer, TypedArray, or DataView';
    throw invalidArgType('options.context', kinds, context);
  }
  if (context.byteLength <= 255) return context;
  throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'context string must be at most 255 bytes');
}

function signingOf(algorithm, key, isPrivate) {
  if ((algorithm ?? undefined) !== undefined) validateString(algorithm, 'algorithm');
  if (!key && isPrivate)
    throw codedError(Error, 'ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
  const handle = handleOf(key, isPrivate);
  const { padding, dsaEncoding = 'der' } = key;
  const isPss = padding === constants.RSA_PKCS1_PSS_PADDING;
  const { saltLength = isPss ? constants.RSA_PSS_SALTLEN_AUTO : undefined } = key;
  for (const [name, value] of Object.entries({ padding, saltLength })) {
    if (value !== undefined && value !== value >> 0)
      throw invalidArgValue(`options.${name}`, value);
  }
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363')
    throw invalidArgValue('options.dsaEncoding', dsaEncoding);
  return [handle, algorithm, padding, saltLength, dsaEncoding !== 'der', contextOf(key)];
}

function sign(algorithm, data, key, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  const message = bytesOf(data, 'data');
  return runJob(native.sign, callback, [...signingOf(algorithm, key, true), message]);
}

function verify(algorithm, data, key, signature, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  const inputs = [bytesOf(data, 'data'), bytesOf(signature, 'signature')];
  return runJob(native.verify, callback, [...signingOf(algorithm, key, false), ...inputs], Boolean);
}

/** The message is kept until the end: the JDK needs the key before the first byte. */
function startMessage(algorithm, options) {
  validateString(algorithm, 'algorithm');
  if (binding('crypto').hashSize(algorithm) === undefined) {
    throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', 'Invalid digest');
  }
  return { algorithm, pieces: [], options };
}

const collecting = {
  update(data, encoding) {
    this[STATE].pieces.push(copyOf(dataOf(data, encoding)));
    return this;
  },
  _write(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  },
};

const Sign = defineLazyStream('Sign', 'Writable', startMessage, {
  ...collecting,
  sign(key, encoding) {
    return encoded(sign(this[STATE].algorithm, Buffer.concat(this[STATE].pieces), key), encoding);
  },
});

const Verify = defineLazyStream('Verify', 'Writable', startMessage, {
  ...collecting,
  verify(key, signature, encoding) {
    const { algorithm, pieces } = this[STATE];
    return verify(algorithm, Buffer.concat(pieces), key, bytesOf(signature, 'signature', encoding));
  },
});

const rsa = (isPrivate, encrypts) => (key, buffer) => {
  const isSigning = isPrivate === encrypts;
  const usual = isSigning ? constants.RSA_PKCS1_PADDING : constants.RSA_PKCS1_OAEP_PADDING;
  const { oaepHash = 'sha1', oaepLabel = '', encoding } = key ?? {};
  const padding = key?.padding || usual;
  validateString(oaepHash, 'key.oaepHash');
  if (binding('crypto').hashSize(oaepHash) === undefined) {
    throw codedError(Error, 'ERR_OSSL_EVP_INVALID_DIGEST', 'Invalid digest used');
  }
  // How long it takes to refuse such padding tells an attacker the plain text.
  if (isPrivate && !encrypts && padding === constants.RSA_PKCS1_PADDING) {
    throw invalidArgValue('key.padding', padding, 'is no longer supported for private decryption');
  }
  const inputs = [
    bytesOf(oaepLabel, 'key.oaepLabel', encoding),
    bytesOf(buffer, 'buffer', encoding),
  ];
  const handle = handleOf(key, isPrivate);
  return runJob(native.rsa, undefined, [handle, encrypts, padding, oaepHash, ...inputs]);
};

function diffieHellman(options, callback) {
  validateObject(options, 'options');
  if (callback !== undefined) validateFunction(callback, 'callback');
  for (const name of ['privateKey', 'publicKey']) {
    if (options[name] === undefined) throw invalidArgValue(`options.${name}`, undefined);
  }
  const keys = [handleOf(options.privateKey, true), handleOf(options.publicKey, false)];
  return runJob(native.diffieHellman, callback, keys);
}

module.exports = {
  Sign,
  Verify,
  createSign: (algorithm, options) => new Sign(algorithm, options),
  createVerify: (algorithm, options) => new Verify(algorithm, options),
  diffieHellman,
  getCurves: () => native.curves(),
  privateDecrypt: rsa(true, false),
  privateEncrypt: rsa(true, true),
  publicDecrypt: rsa(false, false),
  publicEncrypt: rsa(false, true),
  sign,
  verify,
};
