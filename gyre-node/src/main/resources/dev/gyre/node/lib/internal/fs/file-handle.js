'use strict';

const EventEmitter = require('events');
const { codedError, defineUnsupported } = require('internal/errors');
const { toOptions } = require('internal/fs/arguments');
const { runWithPromise, throwIfAborted, transfer } = require('internal/fs/forms');
const requests = require('internal/fs/requests');

const CLOSED = -1;

function isChunked(data) {
  if (typeof data !== 'object' || data === null || ArrayBuffer.isView(data)) return false;
  return Symbol.asyncIterator in data || Symbol.iterator in data;
}

async function writeData(fd, data, given) {
  if (!isChunked(data)) return runWithPromise(requests.writeFile(fd, data, given));
  const { encoding, flush, signal } = toOptions(given);
  for await (const chunk of data) {
    await runWithPromise(requests.writeFile(fd, chunk, { encoding, signal }));
  }
  throwIfAborted(signal);
  if (flush) await runWithPromise(requests.fsync(fd));
}

class FileHandle extends EventEmitter {
  #fd;
  #unfinished = new Set();
  #closing;

  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  read(...args) {
    return this.#use('read', (fd) => transfer(requests.read(fd, ...args), 'bytesRead'));
  }

  write(...args) {
    return this.#use('write', (fd) => transfer(requests.write(fd, ...args), 'bytesWritten'));
  }

  readFile(options) {
    return this.#use('readFile', (fd) => runWithPromise(requests.readFile(fd, options)));
  }

  writeFile(data, options) {
    return this.#use('writeFile', (fd) => writeData(fd, data, options));
  }

  /** Whether it appends was decided when the file was opened. */
  appendFile(data, options) {
    return this.writeFile(data, options);
  }

  stat(options) {
    return this.#use('fstat', (fd) => runWithPromise(requests.fstat(fd, options)));
  }

  sync() {
    return this.#use('fsync', (fd) => runWithPromise(requests.fsync(fd)));
  }

  /** Waits for the calls that were made before it. */
  close() {
    if (this.#closing === undefined) {
      const fd = this.#fd;
      this.#fd = CLOSED;
      const idle = Promise.allSettled(this.#unfinished);
      this.#closing = idle.then(() => runWithPromise(requests.close(fd)));
      this.emit('close');
    }
    return this.#closing;
  }

  async #use(syscall, start) {
    if (this.#fd === CLOSED) {
      throw Object.assign(codedError(Error, 'EBADF', 'file closed'), { syscall });
    }
    const call = start(this.#fd);
    this.#unfinished.add(call);
    try {
      return await call;
    } finally {
      this.#unfinished.delete(call);
    }
  }
}

if (Symbol.asyncDispose) FileHandle.prototype[Symbol.asyncDispose] = FileHandle.prototype.close;

const missing = `
  chmod chown createReadStream createWriteStream datasync readableWebStream readLines readv truncate
  utimes writev`;

defineUnsupported(FileHandle.prototype, 'FileHandle', missing.trim().split(/\s+/));

module.exports = { FileHandle, isChunked };
