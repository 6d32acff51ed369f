// KeyObject, and the many forms in which a key can be given.
'use strict';

const { Buffer } = require('buffer');
const { bytesOf, copyOf, isBytes } = require('internal/crypto/bytes');
const { keyObjectOf, stateOf } = require('internal/crypto/web/key');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateObject, validateString } = require('internal/validate');

const native = () => binding('keys');

/** For each KeyObject, its bytes if it is secret, or else its handle. */
const contents = new WeakMap();
const ACCEPTED =
  'of type string or an instance of ArrayBuffer, Buffer, TypedArray, DataView, KeyObject, or CryptoKey';

const wrongType = (type, wanted) =>
  codedError(
    TypeError,
    'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE',
    `Invalid key object type ${type}, expected ${wanted}.`,
  );
const incompatible = (option, why) =>
  codedError(
    Error,
    'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS',
    `The selected key encoding ${option} ${why}.`,
  );

class KeyObject {
  #type;

  constructor(type, content) {
    if (!['secret', 'public', 'private'].includes(type)) throw invalidArgValue('type', type);
    validateObject(content, 'handle');
    this.#type = type;
    contents.set(this, content);
  }

  static from(key) {
    return stateOf(key, 'key').inner;
  }

  get type() {
    return this.#type;
  }

  get symmetricKeySize() {
    return this.#type === 'secret' ? contents.get(this).length : undefined;
  }

  get asymmetricKeyType() {
    return this.#type === 'secret' ? undefined : native().type(contents.get(this));
  }

  get asymmetricKeyDetails() {
    if (this.#type === 'secret') return undefined;
    const details = native().details(contents.get(this));
    if (details.publicExponent) details.publicExponent = BigInt(details.publicExponent);
    return details;
  }

  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }

  export(options) {
    if (this.#type !== 'secret') return exporter(options, this.#type, this.asymmetricKeyType)(this);
    if (options !== undefined) validateObject(options, 'options');
    const { format = 'buffer' } = options ?? {};
    if (format === 'jwk') return { kty: 'oct', k: contents.get(this).toString('base64url') };
    if (format !== 'buffer')
      throw invalidArgValue('options.format', format, "must be one of: undefined, 'buffer', 'jwk'");
    return Buffer.from(contents.get(this));
  }

  toCryptoKey(algorithm, extractable, keyUsages) {
    const { adoptKey } = require('internal/crypto/web/import-export');
    return adoptKey(this, algorithm, extractable, keyUsages);
  }

  equals(other) {
    if (!contents.has(other))
      throw invalidArgType('otherKeyObject', 'an instance of KeyObject', other);
    const options = this.#type === 'secret' ? undefined : { format: 'der', type: 'spki' };
    const bytes = (key) => (key.type === 'private' ? createPublicKey(key) : key).export(options);
    return this.#type === other.type && binding('crypto').isEqual(bytes(this), bytes(other));
  }

  [Symbol.for('gyre.clone')]() {
    return ['KeyObject', this.#type, contents.get(this)];
  }
}

/** Checks the options for writing a key out, and returns what does that. */
function exporter(options, half, keyType, name = 'options') {
  validateObject(options, name);
  const { format, type, cipher, passphrase } = options;
  if (format === 'jwk') {
    if (passphrase !== undefined && half === 'private')
      throw incompatible('jwk', 'does not support encryption');
    return (key) => native().writeJwk(contents.get(key));
  }
  if (format !== 'pem' && format !== 'der') throw invalidArgValue(`${name}.format`, format);
  const types = half === 'public' ? ['spki', 'pkcs1'] : ['pkcs8', 'pkcs1', 'sec1'];
  if (!types.includes(type)) throw invalidArgValue(`${name}.type`, type);
  if (type === 'pkcs1' && keyType !== 'rsa')
    throw incompatible(type, 'can only be used for RSA keys');
  if (type === 'sec1' && keyType !== 'ec') throw incompatible(type, 'can only be used for EC keys');
  const isSealed =
    half === 'private' && ((cipher ?? undefined) !== undefined || passphrase !== undefined);
  if (isSealed) {
    if (typeof cipher !== 'string') throw invalidArgValue(`${name}.cipher`, cipher);
    if (format === 'der' && type !== 'pkcs8')
      throw incompatible(type, 'does not support encryption');
    if (typeof passphrase !== 'string' && !isBytes(passphrase))
      throw invalidArgValue(`${name}.passphrase`, passphrase);
  }
  return (key) => {
    const seal = isSealed ? [cipher, bytesOf(passphrase)] : [];
    const written = native().write(contents.get(key), type, format === 'pem', ...seal);
    return format === 'pem' ? written : Buffer.from(written);
  };
}

function read(options, wantsPrivate) {
  const { key, format = 'pem', encoding, passphrase } = options;
  if (format === 'jwk') {
    validateObject(key, 'key.key');
    const member = (name) => {
      validateString(key[name], `key.${name}`);
      return key[name];
    };
    return native().readJwk(member, wantsPrivate);
  }
  if (typeof key !== 'string' && !isBytes(key)) throw invalidArgType('key.key', ACCEPTED, key);
  if (format !== 'pem' && format !== 'der') throw invalidArgValue('options.format', format);
  const types = wantsPrivate ? ['pkcs1', 'pkcs8', 'sec1'] : ['pkcs1', 'pkcs8', 'sec1', 'spki'];
  // The structure tells its own type, so the right key is read whichever is named.
  if (!types.includes(options.type) && (format === 'der' || options.type !== undefined)) {
    throw invalidArgValue('options.type', options.type);
  }
  const secret =
    passphrase === undefined ? undefined : bytesOf(passphrase, 'key.passphrase', encoding);
  return native().read(bytesOf(key, 'key', encoding), format === 'pem', wantsPrivate, secret);
}

/** The handle of a private key, or of a public one, for which a private one will do. */
function handleOf(key, wantsPrivate) {
  const given = keyObjectOf(key) ?? keyObjectOf(key?.key) ?? key;
  const isBare = typeof given === 'string' || isBytes(given) || contents.has(given);
  if (!isBare && (typeof given !== 'object' || given === null))
    throw invalidArgType('key', ACCEPTED, given);
  const options = isBare ? { key: given } : given;
  const isObject = contents.has(options.key);
  if (
    isObject &&
    options.key.type !== 'private' &&
    (wantsPrivate || options.key.type === 'secret')
  ) {
    throw wrongType(options.key.type, wantsPrivate ? 'private' : 'private or public');
  }
  const handle = isObject ? contents.get(options.key) : read(options, wantsPrivate);
  if (wantsPrivate && !native().isPrivate(handle)) throw wrongType('public', 'private');
  return wantsPrivate ? handle : native().publicHalf(handle);
}

function secretOf(given, name, encoding) {
  const key = keyObjectOf(given) ?? given;
  if (contents.has(key) && key.type !== 'secret') throw wrongType(key.type, 'secret');
  if (contents.has(key)) return contents.get(key);
  if (typeof key !== 'string' && !isBytes(key)) throw invalidArgType(name, ACCEPTED, key);
  return bytesOf(key, name, encoding);
}

const createPublicKey = (key) => new KeyObject('public', handleOf(key, false));

module.exports = {
  KeyObject,
  createPrivateKey: (key) => new KeyObject('private', handleOf(key, true)),
  createPublicKey,
  createSecretKey: (key, encoding) =>
    new KeyObject('secret', copyOf(bytesOf(key, 'key', encoding))),
  exporter,
  handleOf,
  isKeyObject: (value) => contents.has(value),
  secretOf,
};
