'use strict';

const { codedError } = require('internal/errors');
const { toOptions } = require('internal/fs/arguments');
const catalog = require('internal/fs/catalog');
const { FileHandle, isChunked } = require('internal/fs/file-handle');
const { runWithPromise, throwIfAborted } = require('internal/fs/forms');
const requests = require('internal/fs/requests');

const run = async (name, ...args) => runWithPromise(requests[name](...args));

async function open(path, flags, mode) {
  const fd = await run('open', path, flags, mode);
  // A FileHandle closes with its thread even where a bare descriptor does not.
  if (!require('internal/worker/self').tracksFds) binding('fs').adopt(fd);
  return new FileHandle(fd);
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

for (const [name, prepare] of Object.entries(catalog)) {
  const form = async (...args) => await runWithPromise(prepare(...args));
  exports[name] = Object.defineProperty(form, 'name', { value: name });
}

Object.assign(exports, {
  open,
  realpath: (path, options) => run('nativeRealpath', path, options),
  readFile: (file, options) =>
    file instanceof FileHandle ? file.readFile(options) : run('readFile', file, options),
  writeFile: (file, data, options) => writeWhole('writeFile', 'w', file, data, options),
  appendFile: (file, data, options) => writeWhole('appendFile', 'a', file, data, options),
  watch: (path, options) => require('internal/fs/watch').changes(path, options),
  constants: require('internal/fs/constants'),

  async *glob(pattern, options) {
    yield* await runWithPromise(catalog.glob(pattern, options));
  },

  async mkdtempDisposable(prefix, options) {
    const { mkdtempDisposable } = require('internal/fs/tree-requests');
    return runWithPromise(mkdtempDisposable(prefix, options, runWithPromise, Symbol.asyncDispose));
  },

  async lchmod() {
    throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The lchmod() method is not implemented');
  },
});
