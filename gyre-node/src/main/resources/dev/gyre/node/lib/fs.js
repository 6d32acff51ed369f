'use strict';

const { defineUnsupported } = require('internal/errors');
const { runSync, runWithCallback, transfer } = require('internal/fs/forms');
const requests = require('internal/fs/requests');
const { defineLazy } = require('internal/lazy');
const { validateFunction } = require('internal/validate');

const promisified = Symbol.for('nodejs.util.promisify.custom');

function define(name, implementation) {
  exports[name] = Object.defineProperty(implementation, 'name', { value: name });
}

for (const [name, prepare] of Object.entries(requests)) {
  define(`${name}Sync`, (...args) => runSync(prepare(...args)));
  define(name, (...args) => {
    const last = args.findLastIndex((arg) => typeof arg === 'function');
    validateFunction(args[last], 'cb');
    runWithCallback(prepare(...args.slice(0, last)), args[last]);
  });
}

function throwIfFailed(error) {
  if (error) throw error;
}

define('close', (fd, callback = throwIfFailed) => {
  validateFunction(callback, 'cb');
  runWithCallback(requests.close(fd), callback);
});

for (const name of ['stat', 'lstat']) {
  define(`${name}Sync`, (path, options) => {
    try {
      return runSync(requests[name](path, options));
    } catch (error) {
      const absent = error.code === 'ENOENT' || error.code === 'ENOTDIR';
      if (absent && options?.throwIfNoEntry === false) return undefined;
      throw error;
    }
  });
}

define('existsSync', (path) => {
  try {
    runSync(requests.access(path));
    return true;
  } catch {
    return false;
  }
});

define('exists', (path, callback) => {
  validateFunction(callback, 'cb');
  try {
    runWithCallback(requests.access(path), (error) => callback(!error));
  } catch {
    callback(false);
  }
});

exports.exists[promisified] = (path) => new Promise((resolve) => exports.exists(path, resolve));
exports.read[promisified] = async (...args) => transfer(requests.read(...args), 'bytesRead');
exports.write[promisified] = async (...args) => transfer(requests.write(...args), 'bytesWritten');

exports.constants = require('internal/fs/constants');
defineLazy(exports, 'promises', () => require('fs/promises'));
defineLazy(exports, 'Stats', () => require('internal/fs/stats').Stats);

const words = (text) => text.replaceAll('\n', '').split(' ').filter(Boolean);
const missingPairs = words(`
  chmod chown copyFile cp fchmod fchown fdatasync ftruncate futimes glob lchown link lutimes mkdir
  mkdtemp opendir readdir readlink readv rename rm rmdir statfs symlink truncate unlink
  utimes writev`);
const missing = words(`
  createReadStream createWriteStream mkdtempDisposableSync openAsBlob unwatchFile watch watchFile
  Dir Dirent ReadStream Utf8Stream WriteStream`);

defineUnsupported(exports, 'fs', [
  ...missingPairs.flatMap((name) => [name, `${name}Sync`]),
  ...missing,
]);
