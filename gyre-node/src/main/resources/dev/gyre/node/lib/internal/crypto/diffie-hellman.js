// Key agreement modulo a prime, with keys as bare bytes.
'use strict';

const { Buffer } = require('buffer');
const { bytesOf, copyOf, encoded, isBytes } = require('internal/crypto/bytes');
const { generatePrimeSync, toBigInt, toBytes } = require('internal/crypto/primes');
const { codedError, invalidArgType } = require('internal/errors');
const { validateInteger, validateString } = require('internal/validate');

const native = binding('primes');

const STATE = Symbol('dh');
const [FEWEST_BITS, MOST_BITS] = [512, 10_000];
const NUMBER =
  'of type number or string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView';

const refusal = (reason) =>
  codedError(Error, `ERR_OSSL_DH_${reason.toUpperCase().replaceAll(' ', '_')}`, reason);

function checkKind(value, name) {
  if (typeof value === 'number') validateInteger(value, name, -(2 ** 31), 2 ** 31 - 1);
  else if (typeof value !== 'string' && !isBytes(value)) throw invalidArgType(name, NUMBER, value);
}

function newPrime(bits) {
  if (bits < FEWEST_BITS) throw refusal('modulus too small');
  if (bits > MOST_BITS) throw refusal('modulus too large');
  // With this remainder, 2 generates the subgroup of prime order.
  return generatePrimeSync(bits, { safe: true, add: 24n, rem: 23n });
}

function DiffieHellman(sizeOrKey, keyEncoding, generator, generatorEncoding) {
  if (!(this instanceof DiffieHellman)) return new DiffieHellman(...arguments);
  checkKind(sizeOrKey, 'sizeOrKey');
  if (keyEncoding && keyEncoding !== 'buffer' && !Buffer.isEncoding(keyEncoding)) {
    [keyEncoding, generator, generatorEncoding] = [undefined, keyEncoding, generator];
  }
  checkKind((generator ||= 2), 'generator');
  const base =
    typeof generator === 'number'
      ? BigInt(generator)
      : toBigInt(bytesOf(generator, 'generator', generatorEncoding));
  if (base < 2n) throw refusal('bad generator');
  const isNew = typeof sizeOrKey === 'number';
  const prime = toBytes(
    toBigInt(isNew ? newPrime(sizeOrKey) : bytesOf(sizeOrKey, 'key', keyEncoding || undefined)),
  );
  this[STATE] = { prime, generator: toBytes(base), faults: isNew ? 0 : undefined };
}

function DiffieHellmanGroup(name) {
  if (!(this instanceof DiffieHellmanGroup)) return new DiffieHellmanGroup(name);
  validateString(name, 'name');
  this[STATE] = { prime: native.named(name), generator: toBytes(2n), faults: 0 };
}

function partOf(exchange, name, encoding) {
  const bytes = exchange[STATE][name];
  if (bytes !== undefined) return encoded(copyOf(bytes), encoding);
  const message = `No ${name} key - did you forget to generate one?`;
  throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', message);
}

for (const { prototype } of [DiffieHellman, DiffieHellmanGroup]) {
  Object.assign(prototype, {
    generateKeys(encoding) {
      const state = this[STATE];
      state.private ??= native.newSecret(state.prime);
      state.public = native.power(state.generator, state.private, state.prime);
      return this.getPublicKey(encoding);
    },
    computeSecret(key, inputEncoding, outputEncoding) {
      const other = bytesOf(key, 'key', inputEncoding);
      return encoded(
        native.agree(this[STATE].prime, partOf(this, 'private'), other),
        outputEncoding,
      );
    },
    getPrime(encoding) {
      return partOf(this, 'prime', encoding);
    },
    getGenerator(encoding) {
      return partOf(this, 'generator', encoding);
    },
    getPublicKey(encoding) {
      return partOf(this, 'public', encoding);
    },
    getPrivateKey(encoding) {
      return partOf(this, 'private', encoding);
    },
  });
  // Testing a large prime is slow, so it waits until someone asks.
  Object.defineProperty(prototype, 'verifyError', {
    get() {
      const state = this[STATE];
      return (state.faults ??= native.faults(state.prime, state.generator));
    },
    configurable: true,
  });
}

Object.assign(DiffieHellman.prototype, {
  setPublicKey(key, encoding) {
    this[STATE].public = copyOf(bytesOf(key, 'key', encoding));
    return this;
  },
  setPrivateKey(key, encoding) {
    this[STATE].private = copyOf(bytesOf(key, 'key', encoding));
    return this;
  },
});

const getDiffieHellman = (name) => new DiffieHellmanGroup(name);

module.exports = {
  DiffieHellman,
  DiffieHellmanGroup,
  createDiffieHellman: (...args) => new DiffieHellman(...args),
  createDiffieHellmanGroup: getDiffieHellman,
  getDiffieHellman,
};
