// Checks the arguments of fs functions, and turns them into what the binding takes.
'use strict';

const constants = require('internal/fs/constants');
const { validateInteger, validateObject } = require('internal/validate');

const errors = () => require('internal/errors');

const BYTES = 'an instance of Buffer, TypedArray, or DataView';
const CURRENT_POSITION = -1;
/** To the binding, a lone surrogate with these bits stands for its low byte. */
const RAW_BYTE = 0xdc00;

const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
const FLAG_SYNTAX = /^(rs?|sr|wx?|xw|a[sx]?|[sx]a)(\+?)$/;
const LETTERS = { r: 0, w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC };

function toPath(value, name = 'path') {
  const path = typeof value === 'string' ? value.toWellFormed() : decodePath(value, name);
  if (!path.includes('\0')) return path;
  const reason = 'must be a string, Uint8Array, or URL without null bytes';
  throw errors().invalidArgValue(name, value, reason);
}

function decodePath(value, name) {
  if (value instanceof Uint8Array) {
    const bytes = require('buffer').Buffer.from(value);
    const path = bytes.toString();
    if (bytes.equals(toBytes(path))) return path;
    return Array.from(bytes, (byte) =>
      String.fromCharCode(byte < 0x80 ? byte : RAW_BYTE | byte),
    ).join('');
  }
  const { fileURLToPath, looksLikeUrl } = require('internal/url/files');
  if (looksLikeUrl(value)) return fileURLToPath(value);
  throw errors().invalidArgType(name, 'of type string or an instance of Buffer or URL', value);
}

function bytesOfName(name) {
  if (name.isWellFormed()) return toBytes(name);
  const bytesOf = (each) => (each.isWellFormed() ? [...toBytes(each)] : each.charCodeAt(0) & 0xff);
  return require('buffer').Buffer.from([...name].flatMap(bytesOf));
}

/** A name from the system, in the encoding that the program asked for. */
function encodeName(name, encoding) {
  if (!encoding || encoding === 'utf8')
    return name.isWellFormed() ? name : bytesOfName(name).toString();
  const bytes = bytesOfName(name);
  return encoding === 'buffer' ? bytes : bytes.toString(encoding);
}

function toOwner(uid, gid) {
  validateInteger(uid, 'uid', -1, 2 ** 32 - 1);
  validateInteger(gid, 'gid', -1, 2 ** 32 - 1);
  return [uid, gid];
}

function toSeconds(time, name = 'time') {
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time);
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (require('util/types').isDate(time)) return time.getTime() / 1000;
  throw errors().invalidArgType(name, 'an instance of Date or an Time in seconds', time);
}

/** The bits of `access` or `copyFile`. */
function toModeFlags(mode) {
  validateInteger(mode ?? 0, 'mode', 0, 7);
  return mode ?? 0;
}

function toLength(length = 0) {
  validateInteger(length, 'len');
  return Math.max(0, length);
}

function toViews(buffers) {
  if (!Array.isArray(buffers) || !buffers.every((buffer) => ArrayBuffer.isView(buffer))) {
    throw errors().invalidArgType('buffers', 'an ArrayBufferView[]', buffers);
  }
  return buffers.map((view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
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

function toMode(value, fallback = undefined) {
  if (typeof value === 'string' && !/^[0-7]+$/.test(value)) {
    const reason = 'must be a 32-bit unsigned integer or an octal string';
    throw errors().invalidArgValue('mode', value, reason);
  }
  const mode = typeof value === 'string' ? parseInt(value, 8) : (value ?? fallback ?? value);
  validateInteger(mode, 'mode', 0, 2 ** 32 - 1);
  return mode;
}

/** Options, or an encoding in their place. */
function toOptions(given) {
  if (typeof given === 'function') return {};
  const options = typeof given === 'string' ? { encoding: given } : (given ?? {});
  if (typeof options !== 'object') {
    throw errors().invalidArgType('options', 'one of type string or object', given);
  }
  const { encoding, signal } = options;
  if (
    encoding &&
    encoding !== 'buffer' &&
    encoding !== 'utf8' &&
    !require('buffer').Buffer.isEncoding(encoding)
  ) {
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
function toRange(buffer, range, filling = false) {
  if (!ArrayBuffer.isView(buffer)) throw errors().invalidArgType('buffer', BYTES, buffer);
  const named = typeof range[0] === 'object' && range[0] !== null;
  if (named) validateObject(range[0], 'options');
  const given = named ? range[0] : { offset: range[0], length: range[1], position: range[2] };
  const offset = given.offset ?? 0;
  validateInteger(offset, 'offset', 0);
  const length = given.length ?? buffer.byteLength - offset;
  if (filling && length !== 0 && buffer.byteLength === 0) {
    throw errors().invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  }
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

function toReadPosition(value, length) {
  if (typeof value === 'bigint') {
    const last = 2n ** 63n - 1n - BigInt(length);
    if (value < -1n || value > last)
      throw errors().outOfRange('position', `>= -1 && <= ${last}`, value);
    return Math.min(Number(value), Number.MAX_SAFE_INTEGER);
  }
  const position = value ?? CURRENT_POSITION;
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
  encodeName,
  toLength,
  toModeFlags,
  toOwner,
  toSeconds,
  toViews,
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
