'use strict';

const { defineShared } = require('internal/dns/catalog');
const { HINTS, lookup, lookupService } = require('internal/dns/lookup');
const { defineLazy } = require('internal/lazy');

Object.assign(exports, { lookup, lookupService }, HINTS);
defineShared(exports, 'Resolver');
defineLazy(exports, 'promises', () => require('dns/promises'));
for (const name of ['lookup', 'lookupService']) {
  const promisified = Symbol.for('nodejs.util.promisify.custom');
  defineLazy(exports[name], promisified, () => exports.promises[name], false);
}
