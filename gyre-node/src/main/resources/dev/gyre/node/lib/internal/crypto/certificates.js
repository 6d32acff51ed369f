// X509Certificate, and the plain object by which tls describes a certificate.
'use strict';

const { Buffer } = require('buffer');
const { bytesOf } = require('internal/crypto/bytes');
const { invalidArgType } = require('internal/errors');

const native = binding('certificates');

const quoted = (value) =>
  /[^ -~]|[,"'\\]/.test(value) ? JSON.stringify(value).replaceAll(',', '\\u002c') : value;
const linesOf = (pairs, between, end) =>
  pairs?.map(([name, value]) => `${name}${between}${quoted(value)}`).join(end);

function grouped(pairs, alwaysLists) {
  const members = { __proto__: null };
  for (const [name, value] of pairs) {
    members[name] =
      name in members || alwaysLists ? [...[members[name] ?? []].flat(), value] : value;
  }
  return members;
}

function describe(held) {
  const fields = native.fields(held);
  fields.subject = grouped(fields.subject.flat());
  fields.issuer = grouped(fields.issuer.flat());
  if (fields.subjectaltname) fields.subjectaltname = linesOf(fields.subjectaltname, ':', ', ');
  if (fields.infoAccess) fields.infoAccess = grouped(fields.infoAccess, true);
  if (fields.pubkey) fields.pubkey = Buffer.from(fields.pubkey);
  fields.raw = Buffer.from(fields.raw);
  return fields;
}

const escaped = (value) =>
  value
    .replace(/[,+"\\<>;]|^[ #]| $/g, '\\$&')
    .replace(
      /[^ -~\x80-\uffff]/g,
      (control) => `\\${Buffer.from(control).toString('hex').toUpperCase()}`,
    );

const nameOf = (parts) =>
  parts
    .map((pairs) => pairs.map(([name, value]) => `${name}=${escaped(value)}`).join(' + '))
    .join('\n');

const keys = () => require('internal/crypto/keys');

let ofChain;

class X509Certificate {
  #held;
  #fields;
  #issuer;

  static {
    ofChain = ([first, ...issuers]) => {
      const certificate = first && new X509Certificate(native.pem(first));
      if (issuers.length > 0) certificate.#issuer = ofChain(issuers);
      return certificate;
    };
    const plain = {
      ca: 'ca',
      keyUsage: 'ext_key_usage',
      validFrom: 'valid_from',
      validTo: 'valid_to',
    };
    for (const name of ['fingerprint', 'fingerprint256', 'fingerprint512', 'serialNumber'])
      plain[name] = name;
    for (const [name, field] of Object.entries(plain)) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#fields[field];
        },
        configurable: true,
      });
    }
  }

  constructor(buffer) {
    const bytes = bytesOf(buffer, 'buffer');
    this.#held = native.fromPem(bytes)[0] ?? native.fromDer(bytes);
    this.#fields = native.fields(this.#held);
  }

  get subject() {
    return nameOf(this.#fields.subject);
  }

  get issuer() {
    return nameOf(this.#fields.issuer);
  }

  get issuerCertificate() {
    return this.#issuer;
  }

  get subjectAltName() {
    return linesOf(this.#fields.subjectaltname, ':', ', ');
  }

  get infoAccess() {
    return linesOf(this.#fields.infoAccess, ':', '\n');
  }

  get validFromDate() {
    return new Date(this.validFrom);
  }

  get validToDate() {
    return new Date(this.validTo);
  }

  get raw() {
    return Buffer.from(this.#fields.raw);
  }

  get publicKey() {
    return new (keys().KeyObject)('public', native.key(this.#held));
  }

  verify(publicKey) {
    return native.isSignedBy(this.#held, keys().handleOf(publicKey, false));
  }

  checkHost(name, options) {
    return require('internal/crypto/certificate-names').checkHost(this.#fields, name, options);
  }

  checkEmail(email, options) {
    return require('internal/crypto/certificate-names').checkEmail(this.#fields, email, options);
  }

  checkIP(ip, options) {
    return require('internal/crypto/certificate-names').checkIP(this.#fields, ip, options);
  }

  checkIssued(issuer) {
    if (!(issuer instanceof X509Certificate)) {
      throw invalidArgType('otherCert', 'an instance of X509Certificate', issuer);
    }
    return native.namesAsIssuer(this.#held, issuer.#held);
  }

  checkPrivateKey(privateKey) {
    return keys().createPublicKey(privateKey).equals(this.publicKey);
  }

  toLegacyObject() {
    return describe(this.#held);
  }

  toString() {
    return native.pem(this.#held);
  }

  toJSON() {
    return this.toString();
  }

  [Symbol.for('gyre.clone')]() {
    return ['X509Certificate', this.toString()];
  }
}

module.exports = { X509Certificate, describe, ofChain };
