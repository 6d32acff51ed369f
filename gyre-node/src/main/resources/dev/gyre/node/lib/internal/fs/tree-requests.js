// The requests on names and directories. See internal/fs/requests.
'use strict';

const { invalidArgValue } = require('internal/errors');
const check = require('internal/fs/arguments');
const { treeRequest: request } = require('internal/fs/tree');
const { warnOnce } = require('internal/warn-once');
const { validateBoolean, validateInteger, validateObject } = require('internal/validate');

const { encodeName, toPath } = check;
const LINK_TYPES = [undefined, null, 'dir', 'file', 'junction'];

function removal(path, options = {}) {
  validateObject(options, 'options');
  const { force = false, maxRetries = 0, recursive = false, retryDelay = 100 } = options;
  validateBoolean(force, 'options.force');
  validateBoolean(recursive, 'options.recursive');
  validateInteger(maxRetries, 'options.maxRetries', 0, 2 ** 32 - 1);
  validateInteger(retryDelay, 'options.retryDelay', 0, 2 ** 31 - 1);
  return request('rm', path, recursive, force, Math.min(maxRetries, 2 ** 31 - 1), retryDelay);
}

function timesOf(name) {
  return (path, atime, mtime) =>
    request(name, toPath(path), check.toSeconds(atime), check.toSeconds(mtime));
}

function mkdtemp(given, options) {
  const { encoding } = check.toOptions(options);
  const prefix = toPath(given, 'prefix');
  if (prefix.endsWith('X')) {
    warnOnce(
      'mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html',
    );
  }
  return { ...request('mkdtemp', prefix), finish: (path) => encodeName(path, encoding) };
}

module.exports = {
  mkdtemp,
  chmod: (path, mode) => request('chmod', toPath(path), check.toMode(mode)),
  chown: (path, uid, gid) => request('chown', toPath(path), ...check.toOwner(uid, gid)),
  lchown: (path, uid, gid) => request('lchown', toPath(path), ...check.toOwner(uid, gid)),
  utimes: timesOf('utimes'),
  lutimes: timesOf('lutimes'),
  unlink: (path) => request('unlink', toPath(path)),
  rm: (path, options) => removal(toPath(path), options),
  rename: (from, to) => request('rename', toPath(from, 'oldPath'), toPath(to, 'newPath')),
  link: (from, to) => request('link', toPath(from, 'existingPath'), toPath(to, 'newPath')),
  copyFile: (from, to, mode) =>
    request('copyFile', toPath(from, 'src'), toPath(to, 'dest'), check.toModeFlags(mode)),
  cp: (from, to, options) => require('internal/fs/walks').cp(from, to, options),
  glob: (pattern, options) => require('internal/fs/walks').glob(pattern, options),
  opendir: (path, options) => require('internal/fs/dir').opendir(path, options),

  symlink(target, path, type) {
    if (!LINK_TYPES.includes(type)) {
      throw invalidArgValue(
        'type',
        type,
        "must be one of: 'dir', 'file', 'junction', null, undefined",
      );
    }
    return request('symlink', toPath(target, 'target'), toPath(path));
  },

  readlink(path, options) {
    const { encoding } = check.toOptions(options);
    return {
      ...request('readlink', toPath(path)),
      finish: (target) => encodeName(target, encoding),
    };
  },

  statfs(path, options) {
    const finish = (fields) => require('internal/fs/stats').toStatFs(fields, options?.bigint);
    return { ...request('statfs', toPath(path)), finish };
  },

  mkdir(path, options) {
    const onlyMode = typeof options === 'number' || typeof options === 'string';
    const { mode, recursive = false } = onlyMode ? { mode: options } : (options ?? {});
    validateBoolean(recursive, 'options.recursive');
    return request(recursive ? 'mkdirs' : 'mkdir', toPath(path), check.toMode(mode, 0o777));
  },

  rmdir(given, options = {}) {
    const path = toPath(given);
    const everything = removal(path, options);
    if (!options.recursive) return request('rmdir', path);
    warnOnce(
      'In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. Use fs.rm(path, { recursive: true }) instead',
      'DeprecationWarning',
      'DEP0147',
    );
    return require('internal/fs/forms').sequence(function* () {
      const stats = yield require('internal/fs/requests').lstat(path);
      yield stats.isDirectory() ? everything : request('rmdir', path);
    });
  },

  /** `run` runs the removal in the caller's form, and `dispose` is that form's symbol. */
  mkdtempDisposable(prefix, options, run, dispose) {
    const cwd = process.cwd();
    const making = mkdtemp(prefix, options);
    function finish(path) {
      const absolute = require('path').resolve(cwd, path);
      const remove = () => run(removal(absolute, { recursive: true, force: true }));
      return { path: making.finish(path), remove, [dispose]: remove };
    }
    return { ...making, finish };
  },

  readdir(given, options) {
    const { encoding, recursive, withFileTypes } = check.toOptions(options);
    const path = toPath(given);
    validateBoolean(recursive ?? false, 'options.recursive');
    function finish([names, types]) {
      if (!withFileTypes) return names.map((name) => encodeName(name, encoding));
      const { toDirent } = require('internal/fs/dirent');
      return names.map((name, index) => toDirent(path, name, types[index], encoding));
    }
    return { ...request('readdir', path, recursive), finish };
  },
};
