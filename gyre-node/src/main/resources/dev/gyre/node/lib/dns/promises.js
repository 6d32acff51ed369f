'use strict';

const { defineShared, lookup } = require('internal/dns/lookup');

exports.lookup = (hostname, options) => {
  // Not inside an executor, because Node throws for bad arguments rather than rejecting.
  const { promise, resolve, reject } = Promise.withResolvers();
  lookup(hostname, options, (error, address, family) => {
    if (error) reject(error);
    else resolve(Array.isArray(address) ? address : { address, family });
  });
  return promise;
};

defineShared(exports, 'dns/promises');
