// tls.SecureContext: keys, certificates and choices, read from options.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue, unsupported } = require('internal/errors');
const authorities = require('internal/tls/authorities');
const { versionsOf } = require('internal/tls/versions');
const { validateInteger, validateString } = require('internal/validate');

const native = binding('tls');

const BYTES = 'an instance of Buffer, TypedArray, or DataView';
const TEXTS = ['ciphers', 'ecdhCurve', 'passphrase', 'sessionIdContext'];
const NEED_OPENSSL = ['privateKeyEngine', 'privateKeyIdentifier', 'clientCertEngine', 'sigalgs'];
const JDK_CURVES = {
  prime256v1: 'secp256r1',
  'p-256': 'secp256r1',
  'p-384': 'secp384r1',
  'p-521': 'secp521r1',
};
const SESSION_SECONDS = 300;

const listOf = (given) => (!given ? [] : Array.isArray(given) ? given : [given]);

function bytesOf(given, name) {
  if (typeof given === 'string') return Buffer.from(given);
  if (ArrayBuffer.isView(given)) return given;
  throw invalidArgType(`options.${name}`, `of type string or ${BYTES}`, given);
}

const certificatesOf = (given, name) => binding('certificates').fromPem(bytesOf(given, name));

function validate(options) {
  for (const name of [...TEXTS, ...NEED_OPENSSL]) {
    if (options[name] != null) validateString(options[name], `options.${name}`);
  }
  const foreign = NEED_OPENSSL.find((name) => options[name] != null);
  if (foreign) throw unsupported(`the TLS option ${foreign}`);
  const { sessionTimeout, ticketKeys } = options;
  if (sessionTimeout != null) {
    validateInteger(sessionTimeout, 'options.sessionTimeout', 0, 2 ** 31 - 1);
  }
  if (ticketKeys == null) return;
  if (!ArrayBuffer.isView(ticketKeys))
    throw invalidArgType('options.ticketKeys', BYTES, ticketKeys);
  if (ticketKeys.byteLength !== 48) {
    throw invalidArgValue('options.ticketKeys', ticketKeys.byteLength, 'must be exactly 48 bytes');
  }
}

function pemIdentities(options) {
  const chains = listOf(options.cert).map((cert) => certificatesOf(cert, 'cert'));
  if (chains.some((chain) => chain.length === 0)) {
    const message = 'error:0480006C:PEM routines::no start line';
    throw codedError(Error, 'ERR_OSSL_PEM_NO_START_LINE', message);
  }
  if (options.key && !Array.isArray(options.key)) bytesOf(options.key, 'key');
  const keys = listOf(options.key).map((key) => {
    const passphrase = key?.passphrase ?? options.passphrase;
    const secret = Buffer.from(passphrase ?? '');
    return binding('keys').read(bytesOf(key?.pem ?? key, 'key'), true, true, secret);
  });
  return keys.length === 0 ? [] : chains.map((chain) => native.identity(chain, keys));
}

const pkcs12Identities = ({ pfx, passphrase }) =>
  listOf(pfx).map((file) =>
    native.pkcs12(bytesOf(file.buf ?? file, 'pfx'), file.passphrase ?? passphrase ?? ''),
  );

function groupsOf(curves) {
  const names = !curves || curves === 'auto' ? [] : curves.toLowerCase().split(':');
  return [...new Set(names.map((name) => JDK_CURVES[name] ?? name))];
}

/** What Node calls the native context. Packages use it to trust more certificates. */
class Context {
  #given;
  #added;
  #revocations;
  #allowsPartial;
  #check;

  constructor(options) {
    validate(options);
    const versions = versionsOf(options);
    this.#given = options.ca ? listOf(options.ca).flatMap((ca) => certificatesOf(ca, 'ca')) : null;
    const stored = pkcs12Identities(options);
    this.#added = stored.flatMap((identity) => native.chainOf(identity).slice(1));
    this.#revocations = listOf(options.crl).flatMap((crl) =>
      native.revocations(bytesOf(crl, 'crl')),
    );
    this.#allowsPartial = Boolean(options.allowPartialTrustChain);
    this.jdk = native.context(
      [...pemIdentities(options), ...stored],
      this.#given ?? [],
      versions,
      options.ciphers || require('tls').DEFAULT_CIPHERS,
      groupsOf(options.ecdhCurve),
      options.honorCipherOrder,
      options.sessionTimeout || SESSION_SECONDS,
    );
  }

  addCACert(pem) {
    this.#added.push(...certificatesOf(pem, 'ca'));
    this.#check = undefined;
  }

  /** Made when first needed: most servers never load the default roots. */
  get check() {
    return (this.#check ??= native.check(
      [...(this.#given ?? authorities.defaults()), ...this.#added],
      this.#revocations,
      this.#allowsPartial,
    ));
  }
}

class SecureContext {
  constructor(options) {
    this.context = new Context(options ?? {});
  }
}

const createSecureContext = (options) => new SecureContext(options);

/** Of a SecureContext, of the context inside one, or of options. */
function contextOf(given) {
  const context = given.context ?? given;
  return context instanceof Context ? context : new Context(given);
}

module.exports = { SecureContext, contextOf, createSecureContext };
