// The algorithms of Web Crypto, by name. Each has the operations that it supports, and:
//   usages     for each type of key, those that it may have
//   keyType    Node's name for its asymmetric keys
//   describe   checks a KeyObject, and gives the members of a CryptoKey's `algorithm`
//   jwkAlgs    the values that a JWK's `alg` may have; the first, if defined, is written
// An operation takes the caller's parameters and the state of a CryptoKey.
'use strict';

const { nameAmong } = require('internal/crypto/web/parameters');

const ALGORITHMS = {
  ...require('internal/crypto/web/secret-algorithms'),
  ...require('internal/crypto/web/pair-algorithms'),
};
for (const [name, algorithm] of Object.entries(ALGORITHMS)) algorithm.name = name;

/** Returns the algorithm, with its `name`, and the parameters as an object. */
exports.lookUp = function lookUp(given, ...operations) {
  const able = Object.keys(ALGORITHMS).filter((name) =>
    operations.some((operation) => operation in ALGORITHMS[name]),
  );
  return [ALGORITHMS[nameAmong(able, given)], Object(given) === given ? given : {}];
};
