// The certificates that a context trusts when it is given none.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateString } = require('internal/validate');

const native = binding('certificates');
const { flags } = binding('modules');

/** Where Debian, Red Hat, SUSE and Alpine keep theirs. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

const read = (file) => native.authorities(require('fs').readFileSync(file));

const withoutRepeats = (all) => [
  ...new Map(all.map((held) => [native.authorityPem(held), held])).values(),
];

/** As in OpenSSL, a folder or file that cannot be read adds nothing. */
function readFolder(folder) {
  const orNone = (attempt) => {
    try {
      return attempt();
    } catch {
      return [];
    }
  };
  const names = orNone(() => require('fs').readdirSync(folder));
  return names.flatMap((name) => orNone(() => read(`${folder}/${name}`)));
}

const SOURCES = {
  __proto__: null,
  bundled: native.bundled,
  system() {
    const { SSL_CERT_FILE, SSL_CERT_DIR } = process.env;
    const file = (SSL_CERT_FILE ? [SSL_CERT_FILE] : SYSTEM_BUNDLES).find(require('fs').existsSync);
    const folders = SSL_CERT_DIR?.split(':') ?? [];
    return withoutRepeats([...(file ? read(file) : []), ...folders.flatMap(readFolder)]);
  },
  extra() {
    const file = process.env.NODE_EXTRA_CA_CERTS;
    try {
      return file ? read(file) : [];
    } catch (error) {
      process.emitWarning(`Ignoring extra certs from \`${file}\`, load failed: ${error.message}`);
      return [];
    }
  },
  default() {
    const isAsked = '--use-system-ca' in flags || process.env.NODE_USE_SYSTEM_CA === '1';
    const withSystem = isAsked && !('--no-use-system-ca' in flags);
    return ['bundled', ...(withSystem ? ['system'] : []), 'extra'].flatMap(certificatesOf);
  },
};

const certificates = {};
const texts = {};

const certificatesOf = (type) => (certificates[type] ??= SOURCES[type]());

exports.defaults = () => certificatesOf('default');

exports.getCACertificates = function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (!(type in SOURCES)) throw invalidArgValue('type', type);
  const trim = (pem) => (type === 'bundled' ? pem.trimEnd() : pem);
  texts[type] ??= Object.freeze(
    certificatesOf(type).map((held) => trim(native.authorityPem(held))),
  );
  return texts[type];
};

exports.setDefaultCACertificates = function setDefaultCACertificates(certs) {
  if (!Array.isArray(certs)) throw invalidArgType('certs', 'an instance of Array', certs);
  const parsed = certs.flatMap((pem, index) => {
    if (typeof pem === 'string') return native.authorities(Buffer.from(pem));
    if (ArrayBuffer.isView(pem)) return native.authorities(pem);
    throw invalidArgType(
      `certs[${index}]`,
      'of type string or an instance of ArrayBufferView',
      pem,
    );
  });
  if (certs.length > 0 && parsed.length === 0) {
    const message = 'No valid certificates found in the provided array';
    throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', message);
  }
  certificates.default = withoutRepeats(parsed);
  delete texts.default;
};
