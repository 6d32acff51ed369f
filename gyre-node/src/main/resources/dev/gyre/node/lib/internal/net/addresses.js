// Addresses as net's functions take them, return them and name them in errors.
'use strict';

const { codedError, invalidArgType, unsupported } = require('internal/errors');

/** Reads (options), (port, host, backlog) or (path), each with an optional callback. */
exports.connectArguments = function connectArguments(args) {
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  const [first, ...rest] = callback ? args.slice(0, -1) : args;
  if (typeof first === 'object' && first !== null) return { options: first, callback };
  if (typeof first === 'string' && !(Number(first) >= 0)) {
    return { options: { path: first }, callback };
  }
  const host = typeof rest[0] === 'string' ? rest[0] : undefined;
  const backlog = rest.find((value) => typeof value === 'number');
  return { options: { port: first, host, backlog }, callback };
};

exports.refuseOptions = function refuseOptions(options, names) {
  for (const name of names) {
    if (options[name] || (name === 'fd' && options.fd === 0)) {
      throw unsupported(name === 'path' ? 'Unix sockets' : `the ${name} option of net`);
    }
  }
};

exports.portOf = function portOf(port) {
  if (typeof port !== 'number' && typeof port !== 'string') {
    throw invalidArgType('options.port', 'one of type number or string', port);
  }
  const number = String(port).trim() === '' ? NaN : Number(port);
  if (!Number.isInteger(number) || number < 0 || number > 65535) {
    const message = `Port should be >= 0 and < 65536. Received type ${typeof port} (${port}).`;
    throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
  }
  return number;
};

/** `dualStack` says that the socket is IPv6, where Node shows an IPv4 peer as mapped. */
exports.addressOf = function addressOf([ip, port], dualStack = false) {
  const address = dualStack && !ip.includes(':') ? `::ffff:${ip}` : ip;
  return { address, family: address.includes(':') ? 'IPv6' : 'IPv4', port };
};

/** Rewords a binding's system error as net does: 'connect ECONNREFUSED 127.0.0.1:80'. */
exports.socketError = function socketError(cause, where) {
  const { errno, code, syscall } = cause;
  if (syscall === undefined) return cause;
  const what = syscall === 'listen' ? cause.message.slice(0, cause.message.indexOf(',')) : code;
  const place = where ? ` ${where.address}${where.port ? `:${where.port}` : ''}` : '';
  return Object.assign(new Error(`${syscall} ${what}${place}`), { errno, code, syscall }, where);
};
