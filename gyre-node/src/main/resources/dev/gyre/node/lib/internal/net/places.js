// Reads the arguments of server.listen as a place, in the form that Listener.open takes.
'use strict';

const { invalidArgValue } = require('internal/errors');
const { connectArguments, isPath, portOf } = require('internal/net/addresses');
const { Listener } = require('internal/net/listener');

const isLinkLocal = ({ address, family }) => family === 6 && /^fe[89ab][\da-f]:/i.test(address);

function placeOf(options) {
  const { fd, port, path, ipv6Only, reusePort, readableAll, writableAll } = options;
  if (typeof fd === 'number' && fd >= 0)
    return { fd, address: null, port: null, addressType: null };
  const isUnset = port === null || (port === undefined && 'port' in options && !isPath(path));
  if (isUnset || typeof port === 'number' || typeof port === 'string') {
    return {
      ...{ address: null, addressType: 4, port: portOf(port ?? 0, 'options.port') },
      ...{ ipv6Only: Boolean(ipv6Only), reusePort: reusePort === true },
    };
  }
  if (isPath(path)) {
    const access = { readableAll: readableAll === true, writableAll: writableAll === true };
    if (path.startsWith('\0') && (readableAll || writableAll)) {
      const reason = 'can not set readableAll or writableAll to true when path is abstract';
      throw invalidArgValue('options', options, `${reason} unix socket`);
    }
    const cwd = path.startsWith('/') ? '/' : binding('process').cwdLocation();
    return { address: path.toWellFormed(), port: -1, addressType: -1, cwd, ...access };
  }
  const isNamed = 'port' in options || 'path' in options;
  const reason = isNamed ? 'is invalid' : 'must have the property "port" or "path"';
  throw invalidArgValue('options', options, reason);
}

/** Gives `listener` if the arguments hold one already; else `place`, and perhaps a `host` in it. */
exports.listenArguments = function listenArguments(args) {
  const { options: given, callback } = connectArguments(args);
  const options = given._handle ?? given.handle ?? given;
  if (options instanceof Listener) return { options: given, callback, listener: options };
  const place = placeOf(options);
  place.backlog = options.backlog || args.slice(1, 3).map(Number).find(Boolean);
  return { options, callback, place, host: place.addressType === 4 && options.host };
};

/** A link-local address is of use only with its zone, so it comes last. */
exports.lookUpPlace = function lookUpPlace(host, place, done) {
  require('dns').lookup(host, { all: true }, (error, found) => {
    if (error) return done(error);
    const { address, family } = found.find((entry) => !isLinkLocal(entry)) ?? found[0];
    done(null, { ...place, address, addressType: family });
  });
};
