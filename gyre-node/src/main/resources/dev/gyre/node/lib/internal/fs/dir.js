'use strict';

const { codedError, missingArgs } = require('internal/errors');
const { toOptions, toPath } = require('internal/fs/arguments');
const { S_IFDIR } = require('internal/fs/constants');
const { toDirent } = require('internal/fs/dirent');
const { runSync, runWithPromise, sequence } = require('internal/fs/forms');
const { treeRequest: request } = require('internal/fs/tree');
const { validateFunction, validateInteger } = require('internal/validate');

const ignore = () => {};

class Dir {
  #path;
  #options;
  /** The directory being read, as { handle, path }; undefined after its last entry. */
  #current;
  #subdirectories = [];
  /** Last first. */
  #entries = [];
  #closed = false;
  #unfinished = 0;
  #idle = Promise.resolve();

  constructor(handle, path, options) {
    if (handle === undefined) throw missingArgs('handle');
    this.#path = path;
    this.#options = options;
    this.#current = { handle, path };
  }

  get path() {
    if (#path in this) return this.#path;
    throw codedError(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type Dir');
  }

  read(callback) {
    return this.#inTurn(() => this.#read(), callback);
  }

  readSync() {
    return this.#atOnce(() => this.#read());
  }

  close(callback) {
    return this.#inTurn(() => this.#close(), callback);
  }

  closeSync() {
    this.#atOnce(() => this.#close());
  }

  async *entries() {
    try {
      for (let entry = await this.read(); entry !== null; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }

  *#read() {
    this.#requireOpen();
    const { bufferSize, encoding, recursive } = this.#options;
    while (this.#entries.length === 0) {
      if (this.#current === undefined) {
        const next = this.#subdirectories.shift();
        if (next === undefined) return null;
        this.#current = { handle: yield request('opendir', next), path: next };
      }
      const { handle, path } = this.#current;
      const [names, types] = yield request('readEntries', path, handle, bufferSize);
      if (names.length === 0) yield* this.#release();
      this.#entries = names.map((name, at) => toDirent(path, name, types[at], encoding)).reverse();
      for (const name of recursive ? names.filter((_, at) => types[at] === S_IFDIR) : []) {
        this.#subdirectories.push(require('path').join(path, name));
      }
    }
    return this.#entries.pop();
  }

  *#close() {
    this.#requireOpen();
    this.#closed = true;
    yield* this.#release();
  }

  *#release() {
    const open = this.#current;
    this.#current = undefined;
    if (open !== undefined) yield request('closedir', open.path, open.handle);
  }

  #requireOpen() {
    if (this.#closed) throw codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }

  #atOnce(plan) {
    if (this.#unfinished > 0) {
      const message =
        'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
      throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
    }
    return runSync(sequence(plan));
  }

  #inTurn(plan, callback) {
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.#unfinished++;
    const outcome = this.#idle
      .then(() => runWithPromise(sequence(plan)))
      .finally(() => this.#unfinished--);
    this.#idle = outcome.then(ignore, ignore);
    if (callback === undefined) return outcome;
    outcome.then(
      (result) => process.nextTick(callback, null, result),
      (error) => process.nextTick(callback, error),
    );
  }
}

function opendir(given, options) {
  const path = toPath(given);
  const { bufferSize = 32, encoding, recursive } = toOptions(options);
  validateInteger(bufferSize, 'options.bufferSize', 1, 2 ** 32 - 1);
  const settings = { bufferSize: Math.min(bufferSize, 2 ** 31 - 1), encoding, recursive };
  return { ...request('opendir', path), finish: (handle) => new Dir(handle, path, settings) };
}

module.exports = { Dir, opendir };
