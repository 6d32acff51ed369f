// Each fs function once, whatever its form. It checks its arguments and returns a request for
// internal/fs/forms to run: `send(callback)` calls the binding, `finish` shapes the result, and
// `signal` can abort it.
'use strict';

const native = binding('fs');
const check = require('internal/fs/arguments');
const { validateBoolean, validateInteger } = require('internal/validate');

const READ_SIZE = 16384;

const request = (name, ...args) => ({ send: (callback) => native[name](callback, ...args) });
const isDescriptor = (file) => typeof file === 'number';
const isOutput = (fd) => fd === 1 || fd === 2;

/** A program's standard output need not be the process's, and is always written at once. */
function writeOutput(fd, bytes, result) {
  function send(callback) {
    let failure;
    try {
      binding('process').writeBytes(fd, bytes);
    } catch (error) {
      if (callback === undefined) throw error;
      failure = error;
    }
    if (callback !== undefined) require('timers').setImmediate(callback, failure, result);
    return result;
  }
  return { send };
}

function statOf(name, file, options) {
  const { toBigIntStats, toStats } = require('internal/fs/stats');
  const exact = options?.bigint === true;
  return { ...request(name, file, exact), finish: exact ? toBigIntStats : toStats };
}

function writeWhole(file, data, given, defaultFlag) {
  const { encoding, flag, flush = false, mode, signal } = check.toOptions(given);
  validateBoolean(flush ?? false, 'options.flush');
  const bytes = check.toBytes(data, encoding);
  if (isOutput(file)) return { ...writeOutput(file, bytes), signal };
  if (isDescriptor(file)) return { ...request('writeAll', check.toFd(file), bytes, flush), signal };
  const opening = [check.toPath(file), check.toFlags(flag || defaultFlag), check.toMode(mode)];
  return { ...request('writeFile', ...opening, bytes, flush), signal };
}

module.exports = {
  open: (path, flags, mode) =>
    request('open', check.toPath(path), check.toFlags(flags), check.toMode(mode)),
  close: (fd) => request('close', check.toFd(fd)),
  fsync: (fd) => request('fsync', check.toFd(fd)),
  stat: (path, options) => statOf('stat', check.toPath(path), options),
  lstat: (path, options) => statOf('lstat', check.toPath(path), options),
  fstat: (fd, options) => statOf('fstat', check.toFd(fd), options),
  realpath: (path, options) => ({
    ...request('realpath', check.toPath(path)),
    finish(real) {
      const { encoding } = check.toOptions(options);
      const bytes = require('buffer').Buffer.from(real);
      return encoding === 'buffer' ? bytes : bytes.toString(encoding ?? 'utf8');
    },
  }),
  writeFile: (file, data, options) => writeWhole(file, data, options, 'w'),
  appendFile: (file, data, options) => writeWhole(file, data, options, 'a'),

  access(path, mode) {
    validateInteger(mode ?? 0, 'mode', 0, 7);
    return request('access', check.toPath(path), mode ?? 0);
  },

  /** The request also has the `buffer` that it fills. */
  read(fd, target, ...range) {
    check.toFd(fd);
    const onlyOptions =
      range.length === 0 && typeof (target ?? null) === 'object' && !ArrayBuffer.isView(target);
    const buffer = onlyOptions
      ? (target?.buffer ?? require('buffer').Buffer.alloc(READ_SIZE))
      : target;
    const { bytes, position } = check.toRange(buffer, onlyOptions ? [target] : range);
    return { ...request('read', fd, bytes, check.toReadPosition(position)), buffer };
  },

  /** The request also has the `buffer` or string that it was given. */
  write(fd, buffer, ...rest) {
    check.toFd(fd);
    const { bytes, position } = ArrayBuffer.isView(buffer)
      ? check.toRange(buffer, rest)
      : { bytes: check.toBytes(buffer, rest[1], 'buffer'), position: rest[0] };
    if (isOutput(fd)) return { ...writeOutput(fd, bytes, bytes.byteLength), buffer };
    return { ...request('write', fd, bytes, check.toWritePosition(position)), buffer };
  },

  readFile(file, options) {
    const { encoding, flag, signal } = check.toOptions(options);
    const reading = isDescriptor(file)
      ? request('readRest', check.toFd(file))
      : request('readFile', check.toPath(file), check.toFlags(flag), check.toMode());
    function finish(contents) {
      const buffer = require('buffer').Buffer.from(contents);
      return encoding ? buffer.toString(encoding) : buffer;
    }
    return { ...reading, finish, signal };
  },
};
