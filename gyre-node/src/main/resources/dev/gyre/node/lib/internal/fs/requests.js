// Each fs function once, whatever its form. It checks its arguments and returns a request for
// internal/fs/forms to run: `send(callback)` calls the binding, `finish` shapes the result, and
// `signal` can abort it.
'use strict';

const native = binding('fs');
const check = require('internal/fs/arguments');
const { sequence } = require('internal/fs/forms');
const { validateBoolean } = require('internal/validate');

const READ_SIZE = 16384;
const NEW_FILE_MODE = 0o666;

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

function statOf(name, file, options, optional = false) {
  const { toBigIntStats, toStats } = require('internal/fs/stats');
  const exact = options?.bigint === true;
  const shape = exact ? toBigIntStats : toStats;
  return { ...request(name, file, exact, optional), finish: (fields) => fields && shape(fields) };
}

function writeWhole(file, data, given, defaultFlag) {
  const { encoding, flag, flush = false, mode, signal } = check.toOptions(given);
  validateBoolean(flush ?? false, 'options.flush');
  const bytes = check.toBytes(data, encoding);
  if (isOutput(file)) return { ...writeOutput(file, bytes), signal };
  const opening = isDescriptor(file)
    ? undefined
    : [check.toPath(file), check.toFlags(flag || defaultFlag), check.toMode(mode, NEW_FILE_MODE)];
  if (!opening) check.toFd(file);
  if (!flush) {
    return {
      ...(opening ? request('writeFile', ...opening, bytes) : request('writeAll', file, bytes)),
      signal,
    };
  }
  function* writeAndFlush(fd) {
    yield request('writeAll', fd, bytes);
    // Through the module, where packages that patch fs expect to see it.
    const fs = require('fs');
    yield { send: (callback) => (callback ? fs.fsync(fd, callback) : fs.fsyncSync(fd)) };
  }
  return {
    ...sequence(() => (opening ? withFile(opening, writeAndFlush) : writeAndFlush(file))),
    signal,
  };
}

function* withFile(opening, use) {
  const fd = yield request('open', ...opening);
  try {
    yield* use(fd);
  } finally {
    yield request('close', fd);
  }
}

function write(fd, bytes, position) {
  const at = check.toWritePosition(position);
  if (isOutput(fd) && at < 0) return writeOutput(fd, bytes, bytes.byteLength);
  return request('write', fd, bytes, at);
}

function textToBytes(text, encoding) {
  if (encoding === 'hex' && typeof text === 'string' && text.length % 2 !== 0) {
    const reason = `is invalid for data of length ${text.length}`;
    throw require('internal/errors').invalidArgValue('encoding', encoding, reason);
  }
  return check.toBytes(text, typeof encoding === 'string' ? encoding : undefined, 'buffer');
}

function realpath(path, options) {
  const { encoding } = check.toOptions(options);
  return { ...request('realpath', path), finish: (real) => check.encodeName(real, encoding) };
}

/** Those on names and directories are in internal/fs/tree-requests. */
module.exports = {
  open: (path, flags, mode) =>
    request('open', check.toPath(path), check.toFlags(flags), check.toMode(mode, NEW_FILE_MODE)),
  close: (fd) => request('close', check.toFd(fd)),
  fsync: (fd) => request('fsync', check.toFd(fd)),
  fdatasync: (fd) => request('fdatasync', check.toFd(fd)),
  ftruncate: (fd, length) => request('ftruncate', check.toFd(fd), check.toLength(length)),
  fchmod: (fd, mode) => request('fchmod', check.toFd(fd), check.toMode(mode)),
  fchown: (fd, uid, gid) => request('fchown', check.toFd(fd), ...check.toOwner(uid, gid)),
  futimes: (fd, atime, mtime) =>
    request(
      'futimes',
      check.toFd(fd),
      check.toSeconds(atime, 'atime'),
      check.toSeconds(mtime, 'mtime'),
    ),
  stat: (path, options) =>
    statOf('stat', check.toPath(path), options, options?.throwIfNoEntry === false),
  lstat: (path, options) => statOf('lstat', check.toPath(path), options),
  lstatIfPresent: (path, options) => statOf('lstat', check.toPath(path), options, true),
  fstat: (fd, options) => statOf('fstat', check.toFd(fd), options),
  exists: (path) => request('exists', check.toPath(path)),
  access: (path, mode) => request('access', check.toPath(path), check.toModeFlags(mode)),
  realpath: (path, options) => realpath(check.toPath(path) || '.', options),
  nativeRealpath: (path, options) => realpath(check.toPath(path), options),
  writeFile: (file, data, options) => writeWhole(file, data, options, 'w'),
  appendFile: (file, data, options) => writeWhole(file, data, options, 'a'),

  truncate(path, given) {
    const length = check.toLength(given);
    const opening = [check.toPath(path), check.toFlags('r+'), 0];
    return sequence(() =>
      withFile(opening, function* (fd) {
        yield request('ftruncate', fd, length);
      }),
    );
  },

  /** The request also has the `buffer` that it fills. */
  read(fd, buffer, ...range) {
    check.toFd(fd);
    const { bytes, position } = check.toRange(buffer, range, true);
    return { ...request('read', fd, bytes, check.toReadPosition(position, bytes.length)), buffer };
  },

  /** As `read`, for the forms in which the buffer is an option with a default. */
  readOptional(fd, target, ...range) {
    const { read } = module.exports;
    if (typeof (target ?? null) !== 'object' || ArrayBuffer.isView(target))
      return read(fd, target, ...range);
    const { buffer = require('buffer').Buffer.alloc(READ_SIZE) } = target ?? {};
    return read(fd, buffer, ...(target ? [target] : range));
  },

  /** One read, shared out afterwards. */
  readv(fd, buffers, position) {
    check.toFd(fd);
    const views = check.toViews(buffers);
    const all = new Uint8Array(views.reduce((sum, view) => sum + view.length, 0));
    function finish(count) {
      let rest = all.subarray(0, count);
      for (const view of views) {
        view.set(rest.subarray(0, view.length));
        rest = rest.subarray(view.length);
      }
      return count;
    }
    return {
      ...request('read', fd, all, check.toWritePosition(position)),
      finish,
      buffer: buffers,
    };
  },

  /** The request also has the `buffer` or string that it was given. */
  write(fd, buffer, ...rest) {
    check.toFd(fd);
    const { bytes, position } = ArrayBuffer.isView(buffer)
      ? check.toRange(buffer, rest)
      : { bytes: textToBytes(buffer, rest[1]), position: rest[0] };
    return { ...write(fd, bytes, position), buffer };
  },

  writev(fd, buffers, position) {
    check.toFd(fd);
    const bytes = require('buffer').Buffer.concat(check.toViews(buffers));
    return { ...write(fd, bytes, position), buffer: buffers };
  },

  readFile(file, options) {
    const { encoding, flag, signal } = check.toOptions(options);
    const reading = isDescriptor(file)
      ? request('readRest', check.toFd(file))
      : request('readFile', check.toPath(file), check.toFlags(flag), NEW_FILE_MODE);
    function finish(contents) {
      const buffer = require('buffer').Buffer.from(contents);
      return encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer;
    }
    return { ...reading, finish, signal };
  },
};
