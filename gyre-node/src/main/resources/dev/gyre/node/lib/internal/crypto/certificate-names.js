// The checks of X509Certificate for a host, an address and an e-mail address.
'use strict';

const net = require('net');
const { invalidArgValue } = require('internal/errors');
const { validateBoolean, validateObject, validateString } = require('internal/validate');

const DEFAULTS = {
  wildcards: true,
  partialWildcards: true,
  multiLabelWildcards: false,
  singleLabelSubdomains: false,
};

function rulesOf(value, name, options = {}) {
  validateString(value, name);
  validateObject(options, 'options');
  const rules = { subject: options.subject ?? 'default' };
  if (!['default', 'always', 'never'].includes(rules.subject)) {
    throw invalidArgValue('options.subject', rules.subject);
  }
  for (const [key, usual] of Object.entries(DEFAULTS)) {
    validateBoolean((rules[key] = options[key] ?? usual), `options.${key}`);
  }
  if (value.includes('\0')) throw invalidArgValue(name, value);
  return rules;
}

const valuesOf = (pairs, kind) =>
  (pairs ?? []).filter(([key]) => key === kind).map(([, value]) => value);

/** The subject counts only if the certificate has no alternative name of that kind, unless told. */
function candidates(fields, kind, attribute, { subject }) {
  const names = valuesOf(fields.subjectaltname, kind);
  const usesSubject = subject === 'always' || (subject === 'default' && names.length === 0);
  return usesSubject ? [...names, ...valuesOf(fields.subject.flat(), attribute)] : names;
}

function covers(pattern, host, rules) {
  if (pattern === host) return true;
  if (host.startsWith('.')) {
    const below = pattern.slice(0, -host.length);
    return pattern.endsWith(host) && !(rules.singleLabelSubdomains && below.includes('.'));
  }
  // One star, at an end of the first label, with at least two labels after that.
  const [, before, after, rest] =
    /^([a-z\d-]*)\*([a-z\d-]*)((?:\.[a-z\d-]+){2,})$/.exec(pattern) ?? [];
  if (!rules.wildcards || rest === undefined || (before && after)) return false;
  const isPartial = before + after !== '';
  if (isPartial && (!rules.partialWildcards || `${before}${host}`.startsWith('xn--'))) return false;
  const starred = host.slice(before.length, -(after + rest).length);
  if (host !== before + starred + after + rest || (starred === '' && !isPartial)) return false;
  return (rules.multiLabelWildcards && !isPartial ? /^[a-z\d.-]*$/ : /^[a-z\d-]*$/).test(starred);
}

exports.checkHost = function checkHost(fields, host, options) {
  const rules = rulesOf(host, 'name', options);
  const fits = (pattern) => covers(pattern.toLowerCase(), host.toLowerCase(), rules);
  return candidates(fields, 'DNS', 'CN', rules).find(fits);
};

exports.checkEmail = function checkEmail(fields, email, options) {
  const rules = rulesOf(email, 'email', options);
  const folded = (address) => address.replace(/@[^@]*$/, (domain) => domain.toLowerCase());
  const known = candidates(fields, 'email', 'emailAddress', rules).map(folded);
  return known.includes(folded(email)) ? email : undefined;
};

exports.checkIP = function checkIP(fields, ip, options) {
  rulesOf(ip, 'ip', options);
  if (!net.isIP(ip)) throw invalidArgValue('ip', ip);
  const canonical = (address) =>
    net.isIPv6(address) ? new net.SocketAddress({ address, family: 'ipv6' }).address : address;
  return valuesOf(fields.subjectaltname, 'IP Address').map(canonical).includes(canonical(ip))
    ? ip
    : undefined;
};
