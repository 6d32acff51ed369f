'use strict';

const { dataOf, encoded } = require('internal/crypto/bytes');
const { STATE, defineLazyStream } = require('internal/crypto/lazy-stream');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateInteger, validateString } = require('internal/validate');

const native = binding('crypto');

function checkAlgorithm(algorithm) {
  validateString(algorithm, 'algorithm');
  if (native.hashSize(algorithm) !== undefined) return algorithm;
  throw codedError(Error, 'ERR_OSSL_EVP_UNSUPPORTED', 'Digest method not supported');
}

/** Only the extendable functions, which Gyre lacks, can give another length than their own. */
function checkLength(algorithm, length, name) {
  if (length === undefined) return;
  validateInteger(length, name, 0, 2 ** 32 - 1);
  if (length === native.hashSize(algorithm)) return;
  const message = `Output length ${length} is invalid for ${algorithm}, which does not support XOF`;
  throw codedError(Error, 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH', message);
}

function unfinished(hash) {
  if (!hash[STATE].isFinished) return hash[STATE].handle;
  throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
}

const methodsFor = (update, finish) => ({
  update(data, encoding) {
    update(unfinished(this), dataOf(data, encoding));
    return this;
  },
  _transform(chunk, encoding, done) {
    update(this[STATE].handle, dataOf(chunk, encoding));
    done();
  },
  _flush(done) {
    done(null, encoded((this[STATE].result ??= finish(this[STATE].handle))));
  },
  digest(encoding) {
    const handle = unfinished(this);
    this[STATE].isFinished = true;
    return encoded((this[STATE].result ??= finish(handle)), encoding);
  },
});

const Hash = defineLazyStream(
  'Hash',
  'Transform',
  (source, options) => {
    const isCopy = typeof source === 'object' && source?.[STATE] !== undefined;
    const handle = isCopy
      ? native.copyHash(unfinished(source))
      : native.startHash(checkAlgorithm(source));
    const algorithm = isCopy ? source[STATE].algorithm : source;
    checkLength(algorithm, options?.outputLength, 'options.outputLength');
    return { handle, algorithm, options };
  },
  {
    ...methodsFor(native.updateHash, native.finishHash),
    copy(options) {
      return new Hash(this, options);
    },
  },
);

const hmacMethods = methodsFor(native.updateHmac, native.finishHmac);
const Hmac = defineLazyStream(
  'Hmac',
  'Transform',
  (algorithm, key, options) => {
    validateString(algorithm, 'hmac');
    const secret = require('internal/crypto/keys').secretOf(key, 'key', options?.encoding);
    return { handle: native.startHmac(algorithm, secret), options };
  },
  {
    ...hmacMethods,
    /** Unlike a hash's, a second digest is empty. */
    digest(encoding) {
      return this[STATE].isFinished
        ? encoded([], encoding)
        : hmacMethods.digest.call(this, encoding);
    },
  },
);

function hash(algorithm, data, output = 'hex') {
  validateString(algorithm, 'algorithm');
  const bytes = dataOf(data, 'utf8', 'input');
  const encoding = typeof output === 'object' ? (output?.outputEncoding ?? 'hex') : output;
  validateString(encoding, 'outputEncoding');
  if (encoding !== 'buffer' && !require('buffer').Buffer.isEncoding(encoding)) {
    throw invalidArgValue('outputEncoding', encoding);
  }
  checkLength(checkAlgorithm(algorithm), output?.outputLength, 'outputLength');
  return encoded(native.hash(undefined, algorithm, bytes), encoding);
}

module.exports = {
  Hash,
  Hmac,
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getHashes: () => native.hashNames().sort(),
  hash,
};
