// tls.SecureContext: keys, certificates and choices, read from options.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue, unsupported } = require('internal/errors');
const constants = require('internal/crypto/constants');
const authorities = require('internal/tls/authorities');
const { versionsOf } = require('internal/tls/versions');
const { validateInteger, validateNumber, validateString } = require('internal/validate');

const native = binding('tls');

const BYTES = 'an instance of Buffer, TypedArray, or DataView';
const TEXTS = ['ciphers', 'ecdhCurve', 'passphrase', 'sessionIdContext', 'sigalgs'];
const NEED_OPENSSL = ['privateKeyEngine', 'privateKeyIdentifier', 'clientCertEngine'];
const SESSION_SECONDS = 300;

const listOf = (given) => (!given ? [] : Array.isArray(given) ? given : [given]);

function bytesOf(given, name) {
  if (typeof given === 'string') return Buffer.from(given);
  if (ArrayBuffer.isView(given)) return given;
  throw invalidArgType(`options.${name}`, `of type string or ${BYTES}`, given);
}

const certificatesOf = (given, name) => binding('certificates').fromPem(bytesOf(given, name));
const authoritiesOf = (given) => binding('certificates').authorities(bytesOf(given, 'ca'));

function validate(options) {
  for (const name of [...TEXTS, ...NEED_OPENSSL]) {
    if (options[name] != null) validateString(options[name], `options.${name}`);
  }
  const foreign = NEED_OPENSSL.find((name) => options[name] != null);
  if (foreign) throw unsupported(`the TLS option ${foreign}`);
  const { secureOptions, sessionTimeout, sigalgs, ticketKeys } = options;
  if (sigalgs === '') throw invalidArgValue('options.sigalgs', sigalgs);
  if (secureOptions) validateNumber(secureOptions, 'secureOptions');
  if (secureOptions & constants.SSL_OP_PRIORITIZE_CHACHA) {
    throw unsupported('SSL_OP_PRIORITIZE_CHACHA in secureOptions');
  }
  if (sessionTimeout != null) {
    validateInteger(sessionTimeout, 'options.sessionTimeout', 0, 2 ** 31 - 1);
  }
  if (ticketKeys == null) return;
  if (!ArrayBuffer.isView(ticketKeys))
    throw invalidArgType('options.ticketKeys', BYTES, ticketKeys);
  if (ticketKeys.byteLength !== 48) {
    throw invalidArgValue('options.ticketKeys', ticketKeys.byteLength, 'must be exactly 48 bytes');
  }
  throw unsupported('the TLS option ticketKeys');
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

/** The JDK has its own primes, so only the size of the given one counts. */
function primeBitsOf(dhparam) {
  if (!dhparam) return undefined;
  if (dhparam === 'auto') return 0;
  const bits = binding('keys').primeBits(bytesOf(dhparam, 'dhparam'));
  if (bits < 1024) {
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'DH parameter is less than 1024 bits');
  }
  return bits;
}

/** Node takes ciphers, versions and levels from the part of that file that has its name. */
function refuseOpensslSettings() {
  const fs = require('fs');
  const file = process.env.OPENSSL_CONF;
  if (file && fs.existsSync(file) && /^\s*nodejs_conf\b/m.test(fs.readFileSync(file, 'latin1'))) {
    throw unsupported('the nodejs_conf settings in OPENSSL_CONF');
  }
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
    refuseOpensslSettings();
    const { DEFAULT_CIPHERS, DEFAULT_ECDH_CURVE } = require('tls');
    const isSet = (name) => (options.secureOptions & constants[name]) !== 0;
    const versions = versionsOf(options);
    this.#given = options.ca ? listOf(options.ca).flatMap(authoritiesOf) : null;
    const stored = pkcs12Identities(options);
    this.#added = stored.flatMap((identity) => native.issuersOf(identity));
    this.#revocations = listOf(options.crl).flatMap((crl) =>
      native.revocations(bytesOf(crl, 'crl')),
    );
    this.#allowsPartial = Boolean(options.allowPartialTrustChain);
    this.jdk = native.context(
      [...pemIdentities(options), ...stored],
      this.#given ?? [],
      versions,
      options.ciphers || DEFAULT_CIPHERS,
      options.ecdhCurve ?? DEFAULT_ECDH_CURVE,
      options.sigalgs ?? '',
      Boolean(options.honorCipherOrder) || isSet('SSL_OP_CIPHER_SERVER_PREFERENCE'),
      primeBitsOf(options.dhparam),
      isSet('SSL_OP_NO_TICKET') ? 0 : options.sessionTimeout || SESSION_SECONDS,
    );
  }

  addCACert(pem) {
    this.#added.push(...authoritiesOf(pem));
    this.#check = undefined;
  }

  /** Made when first needed: most servers never load the default roots. */
  get check() {
    return (this.#check ??= native.check(
      this.jdk,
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
