'use strict';

const { defineShared } = require('internal/dns/catalog');
const { lookup, lookupService } = require('internal/dns/lookup');
const { missingArgs } = require('internal/errors');

/** Not inside an executor, because Node throws for bad arguments rather than rejecting. */
function promised(start, args, shape) {
  const { promise, resolve, reject } = Promise.withResolvers();
  start(...args, (error, ...results) => (error ? reject(error) : resolve(shape(...results))));
  return promise;
}

exports.lookup = (hostname, options) =>
  promised(lookup, [hostname, options], (address, family) =>
    Array.isArray(address) ? address : { address, family },
  );

exports.lookupService = (...args) => {
  if (args.length !== 2) throw missingArgs('address', 'port');
  return promised(lookupService, args, (hostname, service) => ({ hostname, service }));
};

defineShared(exports, 'PromiseResolver');
