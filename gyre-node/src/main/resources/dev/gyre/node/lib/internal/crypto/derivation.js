// pbkdf2, hkdf and scrypt. Each preparer checks its arguments and returns those of the job.
'use strict';

const { bytesOf, runJob } = require('internal/crypto/bytes');
const { codedError, outOfRange } = require('internal/errors');
const { validateFunction, validateInteger, validateString } = require('internal/validate');

const native = binding('crypto');
const LARGEST = 2 ** 31 - 1;

function pbkdf2(password, salt, iterations, keylen, digest) {
  validateString(digest, 'digest');
  const inputs = [bytesOf(password, 'password'), bytesOf(salt, 'salt')];
  validateInteger(iterations, 'iterations', 1, LARGEST);
  validateInteger(keylen, 'keylen', 0, LARGEST);
  return [digest, ...inputs, iterations, keylen];
}

function hkdf(digest, ikm, salt, info, length) {
  validateString(digest, 'digest');
  const secret = require('internal/crypto/keys').secretOf(ikm, 'ikm');
  const inputs = [secret, bytesOf(salt, 'salt'), bytesOf(info, 'info')];
  validateInteger(length, 'length', 0, require('buffer').kMaxLength);
  if (inputs[2].byteLength > 1024)
    throw outOfRange('info', 'must not contain more than 1024 bytes', inputs[2].byteLength);
  if (length > 255 * native.hashSize(digest)) {
    throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  }
  return [digest, ...inputs, length];
}

function scrypt(password, salt, keylen, options) {
  const inputs = [bytesOf(password, 'password'), bytesOf(salt, 'salt')];
  validateInteger(keylen, 'keylen', 0, LARGEST);
  const setting = (fallback, ...names) => {
    const given = names.filter((name) => options?.[name] !== undefined);
    if (given.length > 1) {
      const message = `Option "${given[0]}" cannot be used in combination with option "${given[1]}"`;
      throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
    }
    for (const name of given) validateInteger(options[name], name, 0);
    return options?.[given[0]] || fallback;
  };
  const [N, r, p] = [
    setting(16384, 'N', 'cost'),
    setting(8, 'r', 'blockSize'),
    setting(1, 'p', 'parallelization'),
  ];
  const room = Math.min(setting(32 << 20, 'maxmem'), LARGEST);
  if (
    N < 2 ||
    !Number.isInteger(Math.log2(N)) ||
    N >= 2 ** (16 * r) ||
    128 * r * (N + p + 2) > room
  ) {
    const message =
      'Invalid scrypt params: error:030000AC:digital envelope routines::memory limit exceeded';
    throw codedError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', message);
  }
  return [...inputs, N, r, p, keylen];
}

for (const [name, prepare] of Object.entries({ pbkdf2, hkdf, scrypt })) {
  const finish = name === 'hkdf' ? (memory) => memory : undefined;
  exports[`${name}Sync`] = (...args) => runJob(native[name], undefined, prepare(...args), finish);
  exports[name] = (...args) => {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    const prepared = prepare(...args);
    validateFunction(callback, 'callback');
    runJob(native[name], callback, prepared, finish);
  };
}
