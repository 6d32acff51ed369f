'use strict';

const catalog = require('internal/fs/catalog');
const { runSync, runWithCallback, transfer } = require('internal/fs/forms');
const requests = require('internal/fs/requests');
const { defineLazy } = require('internal/lazy');
const { validateFunction } = require('internal/validate');

const promisified = Symbol.for('nodejs.util.promisify.custom');
const ON_DESCRIPTORS =
  'close fchmod fchown fdatasync fstat fsync ftruncate futimes read readv write writev';

const deprecate = (message, code) =>
  require('internal/warn-once').warnOnce(message, 'DeprecationWarning', code);

function define(name, implementation) {
  exports[name] = Object.defineProperty(implementation, 'name', { value: name });
}

function syncForm(prepare) {
  return function (...args) {
    return runSync(prepare(...args));
  };
}

function callbackForm(prepare, callbackName = 'cb') {
  return function (...args) {
    const last = args.findLastIndex((arg) => typeof arg === 'function');
    const request = prepare(...(last < 0 ? args : args.slice(0, last)));
    validateFunction(args[last], callbackName);
    runWithCallback(request, args[last]);
  };
}

for (const name of [...Object.keys(catalog), ...ON_DESCRIPTORS.split(' ')]) {
  const prepare = catalog[name] ?? requests[name];
  define(name, callbackForm(prepare));
  define(`${name}Sync`, syncForm(prepare));
}

define('read', callbackForm(requests.readOptional));
define(
  'stat',
  callbackForm((path, options) => ({ ...requests.stat(path, options), signal: options?.signal })),
);
define('opendir', callbackForm(catalog.opendir, 'callback'));
exports.realpath.native = callbackForm(requests.nativeRealpath);
exports.realpathSync.native = syncForm(requests.nativeRealpath);

function throwIfFailed(error) {
  if (error) throw error;
}

define('close', (fd, callback = throwIfFailed) => {
  validateFunction(callback, 'cb');
  runWithCallback(requests.close(fd), callback);
});

define('lstatSync', (path, options) => {
  const prepare = options?.throwIfNoEntry === false ? requests.lstatIfPresent : requests.lstat;
  return runSync(prepare(path, options));
});

define('existsSync', (path) => {
  try {
    return runSync(requests.exists(path));
  } catch (error) {
    if (error.code === 'ERR_INVALID_ARG_TYPE') {
      deprecate('Passing invalid argument types to fs.existsSync is deprecated', 'DEP0187');
    }
    return false;
  }
});

define('exists', (path, callback) => {
  validateFunction(callback, 'cb');
  try {
    runWithCallback(requests.exists(path), (_, found) => callback(found === true));
  } catch {
    callback(false);
  }
});

define('mkdtempDisposableSync', (prefix, options) => {
  const { mkdtempDisposable } = require('internal/fs/tree-requests');
  return runSync(mkdtempDisposable(prefix, options, runSync, Symbol.dispose));
});

define('openAsBlob', (path, options = {}) => {
  require('internal/validate').validateObject(options, 'options');
  const { type = '' } = options;
  require('internal/validate').validateString(type, 'options.type');
  const range = require('internal/fs/file-range').wholeFile(path);
  return Promise.resolve(require('internal/blob').blobOf([range], type));
});

exports.createReadStream = function createReadStream(path, options) {
  return new exports.ReadStream(path, options);
};
exports.createWriteStream = function createWriteStream(path, options) {
  return new exports.WriteStream(path, options);
};
define('watch', (...args) => require('internal/fs/watch').watch(...args));
define('watchFile', (...args) => require('internal/fs/watch-file').watchFile(...args));
define('unwatchFile', (...args) => require('internal/fs/watch-file').unwatchFile(...args));
exports._toUnixTimestamp = require('internal/fs/arguments').toSeconds;
require('internal/lazy').defineLazy(
  exports,
  'Utf8Stream',
  () => require('internal/fs/utf8-stream').Utf8Stream,
);

// As in Node on Linux, which has no such call.
exports.lchmod = undefined;
exports.lchmodSync = undefined;

exports.exists[promisified] = function exists(path) {
  return new Promise((resolve) => exports.exists(path, resolve));
};
exports.read[promisified] = async (...args) =>
  transfer(requests.readOptional(...args), 'bytesRead');
exports.write[promisified] = async (...args) => transfer(requests.write(...args), 'bytesWritten');
exports.readv[promisified] = async (...args) =>
  transfer(requests.readv(...args), 'bytesRead', 'buffers');
exports.writev[promisified] = async (...args) =>
  transfer(requests.writev(...args), 'bytesWritten', 'buffers');

exports.constants = require('internal/fs/constants');
for (const name of ['F_OK', 'R_OK', 'W_OK', 'X_OK']) {
  Object.defineProperty(exports, name, {
    get() {
      deprecate(`fs.${name} is deprecated, use fs.constants.${name} instead`, 'DEP0176');
      return exports.constants[name];
    },
  });
}

defineLazy(exports, 'promises', () => require('fs/promises'));
defineLazy(exports, 'Stats', () => require('internal/fs/stats').Stats);
defineLazy(exports, 'Dir', () => require('internal/fs/dir').Dir);
defineLazy(exports, 'Dirent', () => require('internal/fs/dirent').Dirent);
for (const prefix of ['', 'File']) {
  defineLazy(exports, `${prefix}ReadStream`, () => require('internal/fs/read-stream'));
  defineLazy(exports, `${prefix}WriteStream`, () => require('internal/fs/write-stream'));
}
