'use strict';

const EventEmitter = require('events');
const { codedError } = require('internal/errors');
const { toOptions } = require('internal/fs/arguments');
const { runWithPromise, throwIfAborted, transfer } = require('internal/fs/forms');
const requests = require('internal/fs/requests');

const CLOSED = -1;

/** The handles that a read or write stream has been made on. */
const streamed = new WeakSet();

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
  #streamed = false;

  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  read(...args) {
    return this.#use('read', (fd) => transfer(requests.readOptional(fd, ...args), 'bytesRead'));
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

  datasync() {
    return this.#use('fdatasync', (fd) => runWithPromise(requests.fdatasync(fd)));
  }

  truncate(length) {
    return this.#use('ftruncate', (fd) => runWithPromise(requests.ftruncate(fd, length)));
  }

  chmod(mode) {
    return this.#use('fchmod', (fd) => runWithPromise(requests.fchmod(fd, mode)));
  }

  chown(uid, gid) {
    return this.#use('fchown', (fd) => runWithPromise(requests.fchown(fd, uid, gid)));
  }

  utimes(atime, mtime) {
    return this.#use('futimes', (fd) => runWithPromise(requests.futimes(fd, atime, mtime)));
  }

  readv(buffers, position) {
    return this.#use('readv', (fd) =>
      transfer(requests.readv(fd, buffers, position), 'bytesRead', 'buffers'),
    );
  }

  writev(buffers, position) {
    return this.#use('writev', (fd) =>
      transfer(requests.writev(fd, buffers, position), 'bytesWritten', 'buffers'),
    );
  }

  createReadStream(options) {
    return new (require('internal/fs/read-stream'))(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return new (require('internal/fs/write-stream'))(undefined, { ...options, fd: this });
  }

  readLines(options) {
    const input = this.createReadStream(options);
    return require('readline').createInterface({ input, crlfDelay: Infinity });
  }

  readableWebStream(options = {}) {
    if (this.#fd === CLOSED || this.#streamed) {
      const state = this.#fd === CLOSED ? 'closed' : 'locked';
      throw codedError(Error, 'ERR_INVALID_STATE', `Invalid state: The FileHandle is ${state}`);
    }
    const stream = require('internal/fs/web-stream').readableWebStream(this, options);
    this.#streamed = true;
    return stream;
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

  [Symbol.for('gyre.clone')]() {
    throw require('internal/structured-clone').notListed();
  }

  [Symbol.for('gyre.transfer')]() {
    const isInUse = this.#unfinished.size > 0 || this.#streamed || streamed.has(this);
    if (this.#fd === CLOSED || isInUse) {
      const message = 'Cannot transfer a FileHandle that is closed or in use';
      throw require('internal/structured-clone').cannotClone(message);
    }
    return () => {
      const fd = this.#fd;
      this.#fd = CLOSED;
      this.#closing = Promise.resolve();
      binding('fs').disown(fd);
      return ['FileHandle', fd];
    };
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

/** A handle that has been transferred to this thread, and now closes with it. */
function receive(fd) {
  binding('fs').adopt(fd);
  return new FileHandle(fd);
}

module.exports = { FileHandle, receive, isChunked, streamed };
