'use strict';

const { dataOf, encoded } = require('internal/crypto/bytes');
const { STATE, defineLazyStream } = require('internal/crypto/lazy-stream');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateInteger, validateString } = require('internal/validate');

const { warnOnce } = require('internal/warn-once');

const native = binding('crypto');

function checkAlgorithm(algorithm) {
  validateString(algorithm, 'algorithm');
  if (native.hashSize(algorithm) !== undefined) return algorithm;
  throw codedError(Error, 'ERR_OSSL_EVP_UNSUPPORTED', 'Digest method not supported');
}

const isExtendable = (algorithm) => /^shake/i.test(algorithm);

/** Only the extendable functions can give another length than their own. */
function checkLength(algorithm, length, name) {
  if (length === undefined && isExtendable(algorithm)) {
    const message =
      'Creating SHAKE128/256 digests without an explicit options.outputLength is deprecated.';
    if (binding('modules').flags['--pending-deprecation'])
      warnOnce(message, 'DeprecationWarning', 'DEP0198');
  }
  if (length === undefined) return;
  validateInteger(length, name, 0, 2 ** 31 - 1);
  if (isExtendable(algorithm) || length === native.hashSize(algorithm)) return;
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
    done(null, encoded((this[STATE].result ??= finish(this[STATE].handle, this[STATE].length))));
  },
  digest(encoding) {
    const handle = unfinished(this);
    this[STATE].isFinished = true;
    return encoded((this[STATE].result ??= finish(handle, this[STATE].length)), encoding);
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
    const length = isExtendable(algorithm) ? options?.outputLength : undefined;
    return { handle, algorithm, length, options };
  },
  {
    ...methodsFor(native.updateHash, (handle, length) =>
      length === undefined ? native.finishHash(handle) : native.squeeze(handle, length),
    ),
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
  if (isExtendable(algorithm))
    return new Hash(algorithm, { outputLength: output?.outputLength })
      .update(bytes)
      .digest(encoding);
  return encoded(native.hash(undefined, algorithm, bytes), encoding);
}

/** The class as programs see it, which warns when it is called in place of its factory. */
function deprecated(Type, code) {
  const warned =
    (call) =>
    (...args) => {
      warnOnce(`crypto.${Type.name} constructor is deprecated.`, 'DeprecationWarning', code);
      return call(...args);
    };
  return new Proxy(Type, { apply: warned(Reflect.apply), construct: warned(Reflect.construct) });
}

module.exports = {
  Hash: deprecated(Hash, 'DEP0179'),
  Hmac: deprecated(Hmac, 'DEP0181'),
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getHashes: () => native.hashNames().sort(),
  hash,
};
