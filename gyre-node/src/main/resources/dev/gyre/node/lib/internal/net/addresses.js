// Addresses as net's functions take them, return them and name them in errors.
'use strict';

const { codedError, describe } = require('internal/errors');

const { ipVersion } = binding('dns');

exports.isIP = (text) => ipVersion(`${text}`);

exports.isPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

/** Reads (options), (port, host) or (path), each with an optional callback. */
exports.connectArguments = function connectArguments(args) {
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  const [first, second] = args;
  if (typeof first === 'object' && first !== null) return { options: first, callback };
  if (exports.isPath(first)) return { options: { path: first }, callback };
  const options = { port: first === callback ? undefined : first };
  if (typeof second === 'string') options.host = second;
  return { options, callback };
};

exports.portOf = function portOf(port, name = 'Port', lowest = 0) {
  const isNumeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  const number = isNumeric ? Number(port) : NaN;
  if (Number.isInteger(number) && number >= lowest && number <= 65535) return number;
  const range = `${lowest === 0 ? '>=' : '>'} 0 and < 65536`;
  const message = `${name} should be ${range}. Received ${describe(port)}.`;
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
};

/** `dualStack` says that the socket is IPv6, where Node shows an IPv4 address as mapped. */
exports.addressOf = function addressOf([ip, port], dualStack = false) {
  const address = dualStack && !ip.includes(':') ? `::ffff:${ip}` : ip;
  return { address, family: address.includes(':') ? 'IPv6' : 'IPv4', port };
};

/** Rewords a binding's system error as net does: 'connect ECONNREFUSED 127.0.0.1:80'. */
exports.socketError = function socketError(cause, where, syscall = cause.syscall) {
  const { errno, code } = cause;
  if (errno === undefined) return cause;
  const reason = syscall === 'listen' ? `: ${systemErrors().getSystemErrorMessage(errno)}` : '';
  const { address, port } = where ?? {};
  const place = address === undefined ? '' : ` ${address}${port > 0 ? `:${port}` : ''}`;
  const error = new Error(`${syscall} ${code}${reason}${place}`);
  Object.assign(error, { errno, code, syscall }, where && { address });
  if (port) error.port = port;
  return error;
};

const systemErrors = () => require('internal/util/system-errors');

/** For a failure that is plain without asking the system, or that only its number tells of. */
exports.causeOf = (errno) => ({ errno, code: systemErrors().getSystemErrorName(errno) });

exports.ERRNO = { EBADF: -9, EINVAL: -22, EISCONN: -106, ETIMEDOUT: -110, EALREADY: -114 };

exports.invalidIp = (address) =>
  codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`);

/** The error, if `blockList` is there and has the address. */
exports.blockedError = (blockList, ip) =>
  blockList?.check(ip, `ipv${ipVersion(ip)}`)
    ? codedError(Error, 'ERR_IP_BLOCKED', `IP(${ip}) is blocked by net.BlockList`)
    : undefined;

exports.blockListOf = function blockListOf(options, name) {
  const list = options[name];
  if (list && !require('internal/net/block-list').BlockList.isBlockList(list)) {
    const { invalidArgType } = require('internal/errors');
    throw invalidArgType(`options.${name}`, 'an instance of net.BlockList', list);
  }
  return list || undefined;
};
