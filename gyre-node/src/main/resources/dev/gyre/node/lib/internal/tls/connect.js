// tls.connect: a client that verifies the server's chain and name.
'use strict';

const net = require('net');
const { connectionReset, outOfRange } = require('internal/errors');
const { checkServerIdentity } = require('internal/tls/names');
const { TLSSocket } = require('internal/tls/socket');
const { validateFunction, validateNumber } = require('internal/validate');
const { warnOnce } = require('internal/warn-once');

function rejectsByDefault() {
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== '0') return true;
  warnOnce(
    "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections " +
      'and HTTPS requests insecure by disabling certificate verification.',
  );
  return false;
}

/** (options), (path, options) or (port, host, options), each with a callback. */
function optionsOf(args) {
  const [first, second] = args;
  const given = args.find((arg) => typeof arg === 'object' && arg !== null);
  if (given === first) return given;
  if (typeof first === 'string' && !(Number(first) >= 0)) return { path: first, ...given };
  return { port: first, host: typeof second === 'string' ? second : undefined, ...given };
}

exports.connect = function connect(...args) {
  const options = {
    rejectUnauthorized: rejectsByDefault(),
    checkServerIdentity: require('tls').checkServerIdentity,
    minDHSize: 1024,
    ...optionsOf(args),
    isServer: false,
  };
  options.rejectUnauthorized = options.rejectUnauthorized !== false;
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  validateNumber(options.minDHSize, 'options.minDHSize');
  if (!(options.minDHSize >= 1)) throw outOfRange('options.minDHSize', '>= 1', options.minDHSize);
  if (net.isIP(options.servername)) {
    warnOnce(
      'Setting the TLS ServerName to an IP address is not permitted by RFC 6066. This will be ' +
        'ignored in a future version.',
      'DeprecationWarning',
      'DEP0123',
    );
  }
  const { path, host, port, localAddress } = options;
  const socket = new TLSSocket(options.socket, options, {
    faultOfName(isPeerFor) {
      const name = socket.servername || host || options.socket?._host || 'localhost';
      // The usual check describes the certificate only to say why it does not fit.
      if (options.checkServerIdentity === checkServerIdentity && isPeerFor(`${name}`)) return;
      return options.checkServerIdentity(name, socket.getPeerCertificate(true));
    },
    onAccepted: () => socket.emit('secureConnect'),
    hangUpError: () =>
      Object.assign(
        connectionReset(
          'Client network socket disconnected before secure TLS connection was established',
        ),
        { path, host, port, localAddress },
      ),
  });
  if (typeof args.at(-1) === 'function') socket.once('secureConnect', args.at(-1));
  if (!options.socket) {
    if (options.timeout) socket.setTimeout(options.timeout);
    socket.connect({ ...options, signal: undefined, timeout: undefined });
  }
  return socket;
};
