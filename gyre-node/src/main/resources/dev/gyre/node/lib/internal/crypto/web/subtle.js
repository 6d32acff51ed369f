// SubtleCrypto. Its methods are async so that they reject and never throw; each has read its
// arguments by the time that it returns.
'use strict';

const { Buffer } = require('buffer');
const { stateOf } = require('internal/crypto/web/key');
const {
  bytesIn,
  check,
  countIn,
  hashNamed,
  onPool,
  refusal,
} = require('internal/crypto/web/parameters');
const { CONSTRUCTING, defineInterface, illegalConstructor } = require('internal/webidl');

const keys = () => require('internal/crypto/web/import-export');
const lookUp = (...args) => require('internal/crypto/web/algorithms').lookUp(...args);

/** Checks that the key has the usage, and returns the operation for that algorithm and key. */
function prepare(usage, given, key, operation = usage) {
  const [algorithm, parameters] = lookUp(given, usage, operation);
  const state = stateOf(key, 'key');
  const isAllowed = !usage.startsWith('derive') || state.usages.includes(usage);
  check(isAllowed, 'InvalidAccess', `baseKey does not have ${usage} usage`);
  const isFit = state.algorithm.name === algorithm.name && state.usages.includes(usage);
  check(isFit, 'InvalidAccess', 'The requested operation is not valid for the provided key');
  return (...inputs) => (algorithm[usage] ?? algorithm[operation])(parameters, state, ...inputs);
}

function parseJwk(bytes) {
  try {
    return JSON.parse(Buffer.from(bytes).toString());
  } catch (cause) {
    throw refusal('Data', 'Invalid wrapped JWK key', cause);
  }
}

class SubtleCrypto {
  constructor(key = undefined) {
    if (key !== CONSTRUCTING) throw illegalConstructor();
  }

  async encrypt(algorithm, key, data) {
    return prepare('encrypt', algorithm, key)(bytesIn(data, 'data'));
  }

  async decrypt(algorithm, key, data) {
    return prepare('decrypt', algorithm, key)(bytesIn(data, 'data'));
  }

  async sign(algorithm, key, data) {
    return prepare('sign', algorithm, key)(bytesIn(data, 'data'));
  }

  async verify(algorithm, key, signature, data) {
    const claimed = bytesIn(signature, 'signature');
    return prepare('verify', algorithm, key)(bytesIn(data, 'data'), claimed);
  }

  async digest(algorithm, data) {
    return onPool(binding('crypto').hash, hashNamed(algorithm), bytesIn(data, 'data'));
  }

  async generateKey(algorithm, extractable, keyUsages) {
    return keys().generateKey(algorithm, extractable, keyUsages);
  }

  async deriveKey(algorithm, baseKey, derivedKeyType, extractable, keyUsages) {
    const derive = prepare('deriveKey', algorithm, baseKey, 'deriveBits');
    const [derived, parameters] = lookUp(derivedKeyType, 'keyLength');
    const toKey = keys().importer('raw', derivedKeyType, extractable, keyUsages);
    return toKey(await derive(derived.keyLength(parameters)));
  }

  async deriveBits(algorithm, baseKey, length = null) {
    const derive = prepare('deriveBits', algorithm, baseKey);
    return derive(length === null ? null : countIn(length, 'length'));
  }

  async importKey(format, keyData, algorithm, extractable, keyUsages) {
    return keys().importer(format, algorithm, extractable, keyUsages)(keyData);
  }

  async exportKey(format, key) {
    return keys().exportKey(format, stateOf(key, 'key'));
  }

  async getPublicKey(key, keyUsages) {
    return keys().publicHalf(stateOf(key, 'key'), keyUsages);
  }

  async wrapKey(format, key, wrappingKey, algorithm) {
    const wrap = prepare('wrapKey', algorithm, wrappingKey, 'encrypt');
    const exported = keys().exportKey(format, stateOf(key, 'key'));
    if (format !== 'jwk') return wrap(exported);
    const text = JSON.stringify(exported);
    // AES-KW takes only whole blocks of 8 bytes, and JSON may end in spaces.
    const block = stateOf(wrappingKey).algorithm.name === 'AES-KW' ? 8 : 1;
    return wrap(Buffer.from(text.padEnd(block * Math.ceil(text.length / block))));
  }

  async unwrapKey(format, wrappedKey, unwrappingKey, algorithm, keyType, extractable, keyUsages) {
    const unwrap = prepare('unwrapKey', algorithm, unwrappingKey, 'decrypt');
    const toKey = keys().importer(format, keyType, extractable, keyUsages);
    const bytes = await unwrap(bytesIn(wrappedKey, 'wrappedKey'));
    return toKey(format === 'jwk' ? parseJwk(bytes) : bytes);
  }
}

exports.SubtleCrypto = defineInterface(SubtleCrypto);
