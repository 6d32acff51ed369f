'use strict';

const { defineLazy } = require('internal/lazy');

const { flags } = binding('modules');

const flagged = (limit, versions) =>
  versions.find((version) => `--tls-${limit}-${version.slice('TLS'.length)}` in flags);

exports.DEFAULT_CIPHERS = require('internal/crypto/constants').defaultCipherList;
exports.DEFAULT_ECDH_CURVE = 'auto';
exports.DEFAULT_MIN_VERSION = flagged('min', ['TLSv1.2', 'TLSv1.3']) ?? 'TLSv1.2';
exports.DEFAULT_MAX_VERSION = flagged('max', ['TLSv1.3', 'TLSv1.2']) ?? 'TLSv1.3';

for (const [id, names] of Object.entries({
  authorities: ['getCACertificates', 'setDefaultCACertificates'],
  connect: ['connect'],
  context: ['SecureContext', 'createSecureContext'],
  names: ['checkServerIdentity'],
  protocols: ['convertALPNProtocols'],
  server: ['Server'],
  socket: ['TLSSocket'],
})) {
  for (const name of names) defineLazy(exports, name, () => require(`internal/tls/${id}`)[name]);
}

Object.defineProperty(exports, 'rootCertificates', {
  get: () => require('internal/tls/authorities').getCACertificates('bundled'),
  enumerable: true,
});

exports.createServer = (options, listener) => new exports.Server(options, listener);

exports.getCiphers = () =>
  binding('tls')
    .ciphers()
    .map((name) => name.toLowerCase())
    .sort();
