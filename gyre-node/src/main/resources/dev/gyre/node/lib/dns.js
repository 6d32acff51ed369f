'use strict';

const { defineShared, lookup } = require('internal/dns/lookup');
const { defineLazy } = require('internal/lazy');

exports.lookup = lookup;
defineShared(exports, 'dns');
defineLazy(exports, 'promises', () => require('dns/promises'));
defineLazy(lookup, Symbol.for('nodejs.util.promisify.custom'), () => exports.promises.lookup);
