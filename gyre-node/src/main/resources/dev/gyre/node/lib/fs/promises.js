'use strict';

const { defineUnsupported } = require('internal/errors');
const { toOptions } = require('internal/fs/arguments');
const { FileHandle, isChunked } = require('internal/fs/file-handle');
const { runWithPromise, throwIfAborted } = require('internal/fs/forms');
const requests = require('internal/fs/requests');

const run = async (name, ...args) => runWithPromise(requests[name](...args));

async function open(path, flags, mode) {
  return new FileHandle(await run('open', path, flags, mode));
}

async function writeWhole(name, defaultFlag, file, data, options) {
  if (file instanceof FileHandle) return file.writeFile(data, options);
  if (!isChunked(data)) return run(name, file, data, options);
  const { flag, mode, signal } = toOptions(options);
  throwIfAborted(signal);
  const handle = await open(file, flag || defaultFlag, mode);
  try {
    await handle.writeFile(data, options);
  } finally {
    await handle.close();
  }
}

Object.assign(exports, {
  open,
  access: (path, mode) => run('access', path, mode),
  stat: (path, options) => run('stat', path, options),
  lstat: (path, options) => run('lstat', path, options),
  realpath: (path, options) => run('realpath', path, options),
  readFile: (file, options) =>
    file instanceof FileHandle ? file.readFile(options) : run('readFile', file, options),
  writeFile: (file, data, options) => writeWhole('writeFile', 'w', file, data, options),
  appendFile: (file, data, options) => writeWhole('appendFile', 'a', file, data, options),
  constants: require('internal/fs/constants'),
});

const missing = `
  chmod chown copyFile cp glob lchmod lchown link lutimes mkdir mkdtemp mkdtempDisposable opendir
  readdir readlink rename rm rmdir statfs symlink truncate unlink utimes watch`;

defineUnsupported(exports, 'fs/promises', missing.trim().split(/\s+/));
