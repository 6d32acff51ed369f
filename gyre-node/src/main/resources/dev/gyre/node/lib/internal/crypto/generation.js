// New keys.
'use strict';

const { Buffer } = require('buffer');
const { bytesOf, runJob } = require('internal/crypto/bytes');
const { KeyObject, createPublicKey, exporter } = require('internal/crypto/keys');
const { codedError, invalidArgValue, unsupported } = require('internal/errors');
const {
  validateFunction,
  validateInteger,
  validateObject,
  validateString,
} = require('internal/validate');

const LARGEST = 2 ** 32 - 1;
const WITHOUT_OPTIONS = ['ed25519', 'ed448', 'x25519', 'x448'];

/** An option of RSA-PSS, which also has an older name. */
function digestOption(options, name, older) {
  if (options[older] !== undefined) {
    const message = `"options.${older}" is deprecated, use "options.${name}" instead.`;
    process.emitWarning(message, 'DeprecationWarning', 'DEP0154');
    validateString(options[older], `options.${older}`);
    if ((options[name] ?? options[older]) !== options[older])
      throw invalidArgValue(`options.${older}`, options[older]);
  }
  if (options[name] !== undefined) validateString(options[name], `options.${name}`);
  return options[name] ?? options[older];
}

function restrictionsOf(options) {
  const { saltLength } = options;
  if (saltLength !== undefined) validateInteger(saltLength, 'options.saltLength', 0, 2 ** 31 - 1);
  const given = digestOption(options, 'hashAlgorithm', 'hash');
  const mask = digestOption(options, 'mgf1HashAlgorithm', 'mgf1Hash');
  if ((given ?? mask ?? saltLength) === undefined) return [];
  const digest = given ?? 'sha1';
  return [digest, mask ?? digest, saltLength ?? binding('crypto').hashSize(digest)];
}

function parametersOf(type, options) {
  if (WITHOUT_OPTIONS.includes(type)) return [];
  if (!['rsa', 'rsa-pss', 'dsa', 'ec'].includes(type))
    throw invalidArgValue('type', type, 'must be a supported key type');
  validateObject(options, 'options');
  const { modulusLength, publicExponent = 0x10001, namedCurve, paramEncoding } = options;
  if (type === 'ec') {
    validateString(namedCurve, 'options.namedCurve');
    if (paramEncoding === 'explicit') throw unsupported('explicit curve parameters');
    if ((paramEncoding ?? 'named') !== 'named')
      throw invalidArgValue('options.paramEncoding', paramEncoding);
    return [0, 0, namedCurve];
  }
  validateInteger(modulusLength, 'options.modulusLength', 0, LARGEST);
  validateInteger(publicExponent, 'options.publicExponent', 0, LARGEST);
  if (options.divisorLength !== undefined) throw unsupported('choosing divisorLength');
  return [
    modulusLength,
    publicExponent,
    '',
    ...(type === 'rsa-pss' ? restrictionsOf(options) : []),
  ];
}

/** The generator, and the prime or else the size of a new one. */
function groupOf(options) {
  validateObject(options, 'options');
  const { group, prime, primeLength, generator = 2 } = options;
  const given = ['group', 'prime', 'primeLength', 'generator'].filter(
    (name) => options[name] != null,
  );
  if (given.length > 1 && (given[0] === 'group' || given[1] === 'primeLength')) {
    const message = `Option "${given[0]}" cannot be used in combination with option "${given[1]}"`;
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  validateInteger(generator, 'options.generator', 0, 2 ** 31 - 1);
  if (given[0] === 'group') return [2, binding('primes').named(group)];
  if (given[0] === 'prime') return [generator, bytesOf(prime, 'options.prime')];
  if (given[0] !== 'primeLength') {
    const message = 'At least one of the group, prime, or primeLength options is required';
    throw codedError(TypeError, 'ERR_MISSING_OPTION', message);
  }
  validateInteger(primeLength, 'options.primeLength', 0, 2 ** 31 - 1);
  return [generator, undefined, primeLength];
}

function pair(type, options, callback) {
  validateString(type, 'type');
  if (options !== undefined) validateObject(options, 'options');
  const writerFor = (half) => {
    const name = `${half}KeyEncoding`;
    const encoding = options?.[name] ?? undefined;
    if (encoding !== undefined && typeof encoding !== 'object')
      throw invalidArgValue(`options.${name}`, encoding);
    return encoding === undefined
      ? (key) => key
      : exporter(encoding, half, type, `options.${name}`);
  };
  const [writePublic, writePrivate] = [writerFor('public'), writerFor('private')];
  return runJob(
    binding(type === 'dh' ? 'primes' : 'keys').generateKeyPair,
    callback,
    type === 'dh' ? groupOf(options) : [type, ...parametersOf(type, options)],
    (handle) => {
      const key = new KeyObject('private', handle);
      return { publicKey: writePublic(createPublicKey(key)), privateKey: writePrivate(key) };
    },
  );
}

exports.generateKeyPairSync = (type, options) => pair(type, options);
exports.generateKeyPair = function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') return generateKeyPair(type, undefined, options);
  validateFunction(callback, 'callback');
  pair(type, options, (error, keys) =>
    error ? callback(error) : callback(null, keys.publicKey, keys.privateKey),
  );
};
exports.generateKeyPair[Symbol.for('nodejs.util.promisify.custom')] = (type, options) =>
  new Promise((resolve, reject) => {
    pair(type, options, (error, keys) => (error ? reject(error) : resolve(keys)));
  });

function secret(type, options, callback) {
  validateString(type, 'type');
  validateObject(options, 'options');
  const { length } = options;
  if (type === 'hmac') validateInteger(length, 'options.length', 8, 2 ** 31 - 1);
  else if (type !== 'aes') throw invalidArgValue('type', type, 'must be a supported key type');
  else if (![128, 192, 256].includes(length))
    throw invalidArgValue('options.length', length, 'must be one of: 128, 192, 256');
  const asKey = (memory) => new KeyObject('secret', Buffer.from(memory));
  return runJob(binding('crypto').randomBytes, callback, [length >>> 3], asKey);
}

exports.generateKeySync = (type, options) => secret(type, options);
exports.generateKey = function generateKey(type, options, callback) {
  if (typeof options === 'function') return generateKey(type, undefined, options);
  validateFunction(callback, 'callback');
  secret(type, options, callback);
};
