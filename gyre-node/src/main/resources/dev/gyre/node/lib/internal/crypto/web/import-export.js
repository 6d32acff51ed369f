// CryptoKeys from and to KeyObjects and the four formats of Web Crypto.
'use strict';

const { Buffer } = require('buffer');
const keys = require('internal/crypto/keys');
const { lookUp } = require('internal/crypto/web/algorithms');
const { makeKey } = require('internal/crypto/web/key');
const { bytesIn, check, refusal, usagesIn } = require('internal/crypto/web/parameters');
const DOMException = require('internal/dom-exception');
const { invalidArgType, invalidArgValue, unsupported } = require('internal/errors');

const native = binding('keys');

const isSecret = (algorithm) => 'secret' in algorithm.usages;
const memoryOf = (bytes) => new Uint8Array(bytes).buffer;
const rawPublic = (key) => new Uint8Array(native.writeRaw(keys.handleOf(key, false), false));

const derFormat = (type, half, read) => ({
  suits: (algorithm) => !isSecret(algorithm),
  read: (data) => new keys.KeyObject(half, read(data)),
  write({ inner }) {
    check(inner.type === half, 'NotSupported', `Only a ${half} key can be exported as ${type}`);
    return memoryOf(inner.export({ format: 'der', type }));
  },
});

const FORMATS = {
  __proto__: null,
  spki: derFormat('spki', 'public', native.readSpki),
  pkcs8: derFormat('pkcs8', 'private', native.readPkcs8),
  raw: {
    suits: (algorithm) => algorithm.keyType !== 'rsa',
    read: (data, algorithm, curve) =>
      isSecret(algorithm)
        ? keys.createSecretKey(data)
        : new keys.KeyObject('public', native.readRaw(algorithm.keyType, curve, data)),
    write({ inner }) {
      check(inner.type !== 'private', 'NotSupported', 'A private key cannot be exported as raw');
      if (inner.type === 'secret') return memoryOf(inner.export());
      return rawPublic(inner).buffer;
    },
  },
  jwk: {
    suits: (algorithm) => !algorithm.isNeverExtractable,
    read(jwk, algorithm) {
      if (isSecret(algorithm)) {
        if (jwk.kty !== 'oct' || typeof jwk.k !== 'string') throw new Error('Not a secret JWK');
        return keys.createSecretKey(Buffer.from(jwk.k, 'base64url'));
      }
      const create = jwk.d === undefined ? keys.createPublicKey : keys.createPrivateKey;
      return create({ key: jwk, format: 'jwk' });
    },
    write({ inner, algorithm: description, usages, extractable }, algorithm) {
      const [alg] = algorithm.jwkAlgs?.(description) ?? [];
      const members = inner.export({ format: 'jwk' });
      return { key_ops: [...usages], ext: extractable, ...(alg && { alg }), ...members };
    },
  },
};

/** What `describe` reads, as it is now: the caller may change its object while a job runs. */
const keyParameters = ({ hash, length, namedCurve }) => ({
  hash: hash?.name ?? hash,
  length,
  namedCurve,
});

function formatFor(name, algorithm) {
  if (/^raw-(secret|public|seed)$/.test(name)) throw unsupported(`the key format ${name}`);
  if (!(name in FORMATS)) throw invalidArgValue('format', name, 'is not a key format');
  const message = `A key for ${algorithm.name} has no ${name} format`;
  check(FORMATS[name].suits(algorithm), 'NotSupported', message);
  return FORMATS[name];
}

function checkUsages(usages, allowed, { name }) {
  const areAllowed = usages.every((usage) => allowed.includes(usage));
  check(areAllowed, 'Syntax', `Unsupported key usage for this ${name} key`);
}

/** Gives a KeyObject its algorithm and its usages. */
function bind(inner, algorithm, parameters, extractable, usages) {
  const { name, keyType, isNeverExtractable } = algorithm;
  check(inner.asymmetricKeyType === keyType, 'Data', 'Invalid key type');
  checkUsages(usages, algorithm.usages[inner.type], algorithm);
  check(!(extractable && isNeverExtractable), 'Syntax', `${name} keys are not extractable`);
  const description = { name, ...algorithm.describe(parameters, inner) };
  const hasUse = usages.length > 0 || inner.type === 'public';
  check(hasUse, 'Syntax', `Usages cannot be empty when importing a ${inner.type} key.`);
  return makeKey(inner, description, extractable, usages);
}

/** A JWK may limit its own use, and a private one repeats its public half. */
function checkJwk(jwk, key, inner, algorithm) {
  const { use, key_ops: operations, ext, alg } = jwk;
  const signs = Object.values(algorithm.usages).flat().includes('sign');
  const algs = algorithm.jwkAlgs?.(key.algorithm) ?? [];
  const isListed = (usage) => Array.isArray(operations) && operations.includes(usage);
  const checks = {
    use: use === undefined || key.usages.length === 0 || use === (signs ? 'sig' : 'enc'),
    key_ops: operations === undefined || key.usages.every(isListed),
    ext: ext !== false || !key.extractable,
    alg: alg === undefined || algs.length === 0 || algs.includes(alg),
    x: jwk.kty !== 'OKP' || Buffer.from(`${jwk.x}`, 'base64url').equals(rawPublic(inner)),
  };
  for (const [name, holds] of Object.entries(checks)) {
    check(holds, 'Data', `The JWK's "${name}" does not match the key that was asked for`);
  }
}

/** Checks the request, and returns the function that makes the key from its data. */
function importer(formatName, given, extractable, keyUsages) {
  const [algorithm, parameters] = lookUp(given, 'describe');
  const wanted = keyParameters(parameters);
  const usages = usagesIn(keyUsages);
  const format = formatFor(formatName, algorithm);
  const curve = algorithm.curveIn?.(wanted);
  return (data) => {
    if (formatName !== 'jwk') bytesIn(data, 'keyData');
    else if (Object(data) !== data) throw invalidArgType('keyData', 'of type object', data);
    let inner;
    try {
      inner = format.read(data, algorithm, curve);
    } catch (cause) {
      throw refusal('Data', 'Invalid keyData', cause);
    }
    const key = bind(inner, algorithm, wanted, extractable, usages);
    if (formatName === 'jwk') checkJwk(data, key, inner, algorithm);
    return key;
  };
}

function exportKey(formatName, state) {
  const [algorithm] = lookUp(state.algorithm, 'describe');
  const format = formatFor(formatName, algorithm);
  // The standard's name for this is InvalidAccessError.
  if (!state.extractable)
    throw new DOMException('key is not extractable', 'InvalidAccessException');
  return format.write(state, algorithm);
}

function adoptKey(inner, given, extractable, keyUsages) {
  return bind(inner, ...lookUp(given, 'describe'), extractable, usagesIn(keyUsages));
}

function publicHalf({ inner, algorithm }, keyUsages) {
  const fault = inner.type === 'secret' ? 'NotSupported' : 'InvalidAccess';
  check(inner.type === 'private', fault, 'key must be a private key');
  return adoptKey(keys.createPublicKey(inner), algorithm, true, keyUsages);
}

async function generateKey(given, extractable, keyUsages) {
  const [algorithm, parameters] = lookUp(given, 'generate');
  const usages = usagesIn(keyUsages);
  checkUsages(usages, Object.values(algorithm.usages).flat(), algorithm);
  const wanted = keyParameters(parameters);
  const inner = await algorithm.generate(parameters);
  const keyOf = (half, canLeave) => {
    const its = usages.filter((usage) => algorithm.usages[half.type].includes(usage));
    return bind(half, algorithm, wanted, canLeave, its);
  };
  const key = keyOf(inner, extractable);
  if (inner.type === 'secret') return key;
  return { publicKey: keyOf(keys.createPublicKey(inner), true), privateKey: key };
}

module.exports = { adoptKey, exportKey, generateKey, importer, publicHalf };
