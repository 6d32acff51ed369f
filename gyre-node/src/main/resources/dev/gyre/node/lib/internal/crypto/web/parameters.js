// The arguments of SubtleCrypto, checked as Web IDL has them, and the errors of the standard.
'use strict';

const { isBytes } = require('internal/crypto/bytes');
const DOMException = require('internal/dom-exception');
const { codedError, invalidArgType, invalidArgValue, unsupported } = require('internal/errors');

const HASHES = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512', 'SHA3-256', 'SHA3-384', 'SHA3-512'];
const USAGES = 'encrypt decrypt sign verify deriveKey deriveBits wrapKey unwrapKey'.split(' ');
/** Node has these as experiments. */
const UNSUPPORTED =
  /^(AES-OCB|Argon2(d|i|id)|ChaCha20-Poly1305|cSHAKE\d+|KMAC\d+|ML-(DSA|KEM)-\d+)$/i;

/** `kind` is the exception's name without "Error". */
const refusal = (kind, message, cause = undefined) =>
  new DOMException(message, { name: `${kind}Error`, ...(cause && { cause }) });

function check(holds, kind, message) {
  if (!holds) throw refusal(kind, message);
}

function member(parameters, name) {
  const value = parameters[name];
  if (value !== undefined) return value;
  throw codedError(TypeError, 'ERR_MISSING_OPTION', `The algorithm needs the member '${name}'`);
}

function bytesIn(value, name) {
  if (isBytes(value) && binding('inspect').kindOf(value.buffer ?? value) === 'ArrayBuffer')
    return value;
  throw invalidArgType(name, 'an unshared ArrayBuffer, Buffer, TypedArray, or DataView', value);
}

function countIn(value, name) {
  const count = Math.trunc(value);
  if (count >= 0 && count < 2 ** 31) return count;
  throw codedError(TypeError, 'ERR_OUT_OF_RANGE', `'${name}' must be from 0 to ${2 ** 31 - 1}`);
}

/** The one of `names` that an algorithm, or its bare name, has in any case. */
function nameAmong(names, algorithm) {
  const given = `${Object(algorithm) === algorithm ? member(algorithm, 'name') : algorithm}`;
  const name = names.find((known) => known.toUpperCase() === given.toUpperCase());
  if (name !== undefined) return name;
  if (UNSUPPORTED.test(given)) throw unsupported(`${given} in crypto.subtle`);
  throw refusal('NotSupported', 'Unrecognized algorithm name');
}

function usagesIn(given) {
  if (typeof given !== 'object' || typeof given?.[Symbol.iterator] !== 'function') {
    throw invalidArgType('keyUsages', 'an iterable of strings', given);
  }
  const usages = Array.from(given, String);
  const unknown = usages.find((usage) => !USAGES.includes(usage));
  if (unknown !== undefined) throw invalidArgValue('keyUsages', unknown, 'has an unknown usage');
  return USAGES.filter((usage) => usages.includes(usage));
}

/** Runs a job of a binding on the pool. The job copies its arguments at once. */
const onPool = (job, ...args) =>
  new Promise((resolve, reject) => {
    const failed = (cause) =>
      refusal('Operation', 'The operation failed for an operation-specific reason', cause);
    job((error, result) => (error ? reject(failed(error)) : resolve(result)), ...args);
  });

module.exports = {
  bytesIn,
  bytesMember: (parameters, name) => bytesIn(member(parameters, name), name),
  check,
  countIn,
  countMember: (parameters, name) => countIn(member(parameters, name), name),
  hashMember: (parameters) => ({ name: nameAmong(HASHES, member(parameters, 'hash')) }),
  hashNamed: (algorithm) => nameAmong(HASHES, algorithm),
  member,
  nameAmong,
  onPool,
  refusal,
  usagesIn,
};
