// Whether a certificate is for a host, by RFC 6125.
'use strict';

const { codedError } = require('internal/errors');

const { covers } = binding('tls');

/** A value with a comma in it is quoted, so that it cannot pose as two. */
function alternativesOf({ subjectaltname }, kind) {
  return [...(subjectaltname ?? '').matchAll(/(?:^|, )([^:]+):("(?:[^"\\]|\\.)*"|[^,]*)/g)]
    .filter((found) => found[1] === kind)
    .map(([, , value]) => (value.startsWith('"') ? JSON.parse(value) : value));
}

function canonicalIp(ip) {
  const isV6 = require('net').isIPv6(ip) && !ip.includes('%');
  return isV6 ? new (require('url').URL)(`http://[${ip}]`).hostname.slice(1, -1) : ip;
}

function mismatch(host, certificate) {
  if (require('net').isIP(host)) {
    const ips = alternativesOf(certificate, 'IP Address').map(canonicalIp);
    if (ips.includes(canonicalIp(host))) return;
    return `IP: ${host} is not in the cert's list: ${ips.join(', ')}`;
  }
  const names = alternativesOf(certificate, 'DNS');
  const common = certificate.subject?.CN;
  if (names.length === 0 && !common) return 'Cert does not contain a DNS name';
  if ((names.length > 0 ? names : [common].flat()).some((name) => covers(`${name}`, host))) return;
  return names.length > 0
    ? `Host: ${host}. is not in the cert's altnames: ${certificate.subjectaltname}`
    : `Host: ${host}. is not cert's CN: ${common}`;
}

/** For the names of a server's own contexts, where a star can stand in any label. */
exports.selects = function selects(pattern, host) {
  const literal = (text) => text.replace(/\W/g, '\\$&');
  return new RegExp(`^${pattern.split('*').map(literal).join('[^.]*')}$`, 'i').test(host);
};

exports.checkServerIdentity = function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`.replace(/\.$/, '');
  const reason = mismatch(host, cert);
  if (reason === undefined) return;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  const error = codedError(Error, 'ERR_TLS_CERT_ALTNAME_INVALID', message);
  return Object.assign(error, { reason, host, cert });
};
