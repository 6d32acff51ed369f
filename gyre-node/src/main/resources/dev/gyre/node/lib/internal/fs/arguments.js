// Checks the arguments of fs functions, and turns them into what the binding takes.
'use strict';

const constants = require('internal/fs/constants');
const { validateInteger, validateObject } = require('internal/validate');

const errors = () => require('internal/errors');

const BYTES = 'an instance of Buffer, TypedArray, or DataView';
const CURRENT_POSITION = -1;

const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
const FLAG_SYNTAX = /^(rs?|sr|wx?|xw|a[sx]?|[sx]a)(\+?)$/;
const LETTERS = { r: 0, w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC };

function toPath(value) {
  const path = typeof value === 'string' ? value : decodePath(value);
  if (!path.includes('\0')) return path;
  const reason = 'must be a string, Uint8Array, or URL without null bytes';
  throw errors().invalidArgValue('path', value, reason);
}

function decodePath(value) {
  if (value instanceof Uint8Array) {
    const bytes = require('buffer').Buffer.from(value);
    const path = bytes.toString();
    if (bytes.equals(toBytes(path))) return path;
    throw errors().unsupported('paths that are not UTF-8');
  }
  if (value?.href && value.protocol) return fromFileUrl(value);
  throw errors().invalidArgType('path', 'of type string or an instance of Buffer or URL', value);
}

function fromFileUrl({ protocol, hostname, pathname }) {
  const invalid = (code, message) => errors().codedError(TypeError, code, message);
  if (protocol !== 'file:') {
    throw invalid('ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  }
  if (hostname) {
    const message = `File URL host must be "localhost" or empty on ${process.platform}`;
    throw invalid('ERR_INVALID_FILE_URL_HOST', message);
  }
  if (/%2f/i.test(pathname)) {
    const message = 'File URL path must not include encoded / characters';
    throw invalid('ERR_INVALID_FILE_URL_PATH', message);
  }
  return decodeURIComponent(pathname);
}

function toFd(fd) {
  validateInteger(fd, 'fd', 0, 2 ** 31 - 1);
  return fd;
}

function toFlags(flags) {
  if (typeof flags === 'number') {
    validateInteger(flags, 'flags', -(2 ** 31), 2 ** 31 - 1);
    return flags;
  }
  // Nearly every program reads a file, and is spared compiling the pattern.
  if (flags === undefined || flags === null || flags === 'r') return O_RDONLY;
  const [, letters, both] = (typeof flags === 'string' && FLAG_SYNTAX.exec(flags)) || [];
  if (letters === undefined) throw errors().invalidArgValue('flags', flags);
  const oneWay = letters.includes('r') ? O_RDONLY : O_WRONLY;
  return [...letters].reduce((bits, letter) => bits | LETTERS[letter], both ? O_RDWR : oneWay);
}

function toMode(value) {
  if (typeof value === 'string' && !/^[0-7]+$/.test(value)) {
    const reason = 'must be a 32-bit unsigned integer or an octal string';
    throw errors().invalidArgValue('mode', value, reason);
  }
  const mode = typeof value === 'string' ? parseInt(value, 8) : (value ?? 0o666);
  validateInteger(mode, 'mode', 0, 2 ** 32 - 1);
  return mode;
}

/** Options, or an encoding in their place. */
function toOptions(given) {
  const options = typeof given === 'string' ? { encoding: given } : (given ?? {});
  if (typeof options !== 'object') {
    throw errors().invalidArgType('options', 'one of type string or object', given);
  }
  const { encoding, signal } = options;
  if (encoding && !require('buffer').Buffer.isEncoding(encoding)) {
    throw errors().invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  if (signal !== undefined) require('internal/abort').requireSignal(signal, 'options.signal');
  return options;
}

function toBytes(data, encoding, name = 'data') {
  if (ArrayBuffer.isView(data)) return data;
  if (typeof data === 'string') return require('buffer').Buffer.from(data, encoding || 'utf8');
  throw errors().invalidArgType(name, `of type string or ${BYTES}`, data);
}

/** The part of `buffer` that (offset, length, position), or an object of those, selects. */
function toRange(buffer, range) {
  if (!ArrayBuffer.isView(buffer)) throw errors().invalidArgType('buffer', BYTES, buffer);
  const named = typeof range[0] === 'object' && range[0] !== null;
  if (named) validateObject(range[0], 'options');
  const given = named ? range[0] : { offset: range[0], length: range[1], position: range[2] };
  const offset = given.offset ?? 0;
  validateInteger(offset, 'offset', 0);
  const length = given.length ?? buffer.byteLength - offset;
  requireAtMost(buffer.byteLength, offset, 'offset');
  validateInteger(length, 'length');
  if (length < 0) throw errors().outOfRange('length', '>= 0', length);
  requireAtMost(buffer.byteLength - offset, length, 'length');
  const bytes = new Uint8Array(buffer.buffer, buffer.byteOffset + offset, length);
  return { bytes, position: given.position };
}

function requireAtMost(limit, value, name) {
  if (value > limit) throw errors().outOfRange(name, `<= ${limit}`, value);
}

function toReadPosition(value) {
  const position = typeof value === 'bigint' ? Number(value) : (value ?? CURRENT_POSITION);
  if (typeof position !== 'number') {
    throw errors().invalidArgType('position', 'of type bigint or integer', value);
  }
  validateInteger(position, 'position', CURRENT_POSITION);
  return position;
}

/** Unlike a read, a write takes whatever is not a position to mean the current one. */
function toWritePosition(value) {
  const position = typeof value === 'bigint' ? Number(value) : value;
  return Number.isSafeInteger(position) && position >= 0 ? position : CURRENT_POSITION;
}

module.exports = {
  toBytes,
  toFd,
  toFlags,
  toMode,
  toOptions,
  toPath,
  toRange,
  toReadPosition,
  toWritePosition,
};
