// The versions of TLS that a context's options leave.
'use strict';

const { codedError } = require('internal/errors');

const VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'];

function placeOf(version, role) {
  if (VERSIONS.includes(version)) return VERSIONS.indexOf(version);
  const message = `${JSON.stringify(version)} is not a valid ${role} TLS protocol version`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_VERSION', message);
}

/** The range that one of OpenSSL's method names stands for. */
function rangeOf(method, lowest) {
  const name = /^(\w+?)_(?:client_|server_)?method$/.exec(method)?.[1];
  const version = name?.replace('_', '.');
  if (VERSIONS.slice(0, -1).includes(version)) return [version, version];
  if (name === 'TLS') return ['TLSv1', 'TLSv1.3'];
  if (name === 'SSLv23') return [lowest, 'TLSv1.2'];
  const message = /^SSLv[23]$/.test(name)
    ? `${name} methods disabled`
    : `Unknown method: ${method}`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', message);
}

exports.versionsOf = function versionsOf({
  minVersion,
  maxVersion,
  secureProtocol,
  secureOptions,
}) {
  const { DEFAULT_MIN_VERSION, DEFAULT_MAX_VERSION } = require('tls');
  const limit = minVersion ?? maxVersion;
  if (secureProtocol && limit != null) {
    const [first, second] = [limit, secureProtocol].map((given) => JSON.stringify(given));
    const message = `TLS protocol version ${first} conflicts with secureProtocol ${second}`;
    throw codedError(TypeError, 'ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
  }
  const [lowest, highest] = secureProtocol
    ? rangeOf(secureProtocol, DEFAULT_MIN_VERSION)
    : [minVersion ?? DEFAULT_MIN_VERSION, maxVersion ?? DEFAULT_MAX_VERSION];
  const isOff = (version) =>
    secureOptions &&
    secureOptions & require('internal/crypto/constants')[`SSL_OP_NO_${version.replace('.', '_')}`];
  return VERSIONS.slice(placeOf(lowest, 'minimum'), placeOf(highest, 'maximum') + 1).filter(
    (version) => !isOff(version),
  );
};
