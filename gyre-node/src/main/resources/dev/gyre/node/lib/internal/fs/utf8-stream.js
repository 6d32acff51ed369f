// fs.Utf8Stream: a log file that gathers small writes, with less machinery than a Writable.
'use strict';

const { Buffer } = require('buffer');
const EventEmitter = require('events');
const timers = require('timers');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const validate = require('internal/validate');

const USUAL_WRITE = 16 * 1024;
const RETRY_MILLIS = 100;

const invalidState = (problem) =>
  codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${problem}`);

function settingsOf(options) {
  validate.validateObject(options, 'options');
  const settings = { append: true, fsync: false, mkdir: false, sync: false, contentMode: 'utf8' };
  Object.assign(settings, { minLength: 0, maxLength: 0, maxWrite: USUAL_WRITE, periodicFlush: 0 });
  for (const [name, usual] of Object.entries(settings)) {
    const value = (settings[name] = options[name] ?? usual);
    if (typeof usual === 'boolean') validate.validateBoolean(value, `options.${name}`);
    if (typeof usual === 'number') validate.validateInteger(value, `options.${name}`, 0);
  }
  const { contentMode, minLength, maxWrite } = settings;
  if (contentMode !== 'utf8' && contentMode !== 'buffer') {
    throw invalidArgValue('options.contentMode', contentMode, "must be one of: 'buffer', 'utf8'");
  }
  if (minLength >= maxWrite) {
    throw invalidArgValue('minLength', minLength, `should be smaller than maxWrite (${maxWrite})`);
  }
  return { ...settings, mode: options.mode };
}

class Utf8Stream extends EventEmitter {
  #settings;
  #fs;
  #mayRetry;
  #fd = -1;
  #file;
  #nextFile;
  #chunks = [];
  #length = 0;
  /** A call of the file system is under way. */
  #isBusy = false;
  #isEnding = false;
  #isDestroyed = false;
  #isDrainDue = false;
  #flushes = [];
  #timer;

  constructor(options = {}) {
    super();
    this.#settings = settingsOf(options);
    const { retryEAGAIN = () => true, fs = {} } = options;
    validate.validateFunction(retryEAGAIN, 'options.retryEAGAIN');
    validate.validateObject(fs, 'options.fs');
    this.#mayRetry = retryEAGAIN;
    this.#fs = { ...require('fs'), ...fs };
    const target = options.fd ?? options.dest;
    if (typeof target === 'number') {
      this.#fd = target;
      process.nextTick(() => this.emit('ready'));
    } else if (typeof target === 'string') this.#open(target);
    else throw invalidArgType('fd', 'one of type number or string', target);
    if (this.periodicFlush > 0) {
      this.#timer = timers.setInterval(() => this.flush(), this.periodicFlush).unref();
    }
  }

  static {
    const names = 'append contentMode fsync maxLength minLength mkdir mode periodicFlush sync';
    for (const name of names.split(' ')) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#settings[name];
        },
      });
    }
  }

  get fd() {
    return this.#fd;
  }

  get file() {
    return this.#file;
  }

  get writing() {
    return this.#isBusy;
  }

  write(data) {
    this.#requireOpen();
    if (this.contentMode === 'utf8') validate.validateString(data, 'data');
    else if (!Buffer.isBuffer(data)) throw invalidArgType('data', 'an instance of Buffer', data);
    const bytes = Buffer.from(data);
    if (this.maxLength > 0 && this.#length + bytes.length > this.maxLength) this.emit('drop', data);
    else {
      this.#chunks.push(bytes);
      this.#length += bytes.length;
      this.#proceed();
    }
    const hasRoom = this.#length < Math.max(this.minLength, USUAL_WRITE);
    this.#isDrainDue ||= !hasRoom;
    return hasRoom;
  }

  flush(callback = () => {}) {
    validate.validateFunction(callback, 'cb');
    if (this.#isDestroyed) return void callback(invalidState('Utf8Stream is destroyed'));
    if (this.minLength === 0 && this.#length === 0) return void callback();
    this.#flushes.push(callback);
    this.#isDrainDue = true;
    this.#proceed();
  }

  flushSync() {
    this.#requireOpen();
    if (this.#fd < 0) throw invalidState('Invalid file descriptor');
    // What is being written stays first in the queue, and is that write's to take out.
    const inFlight = this.#isBusy ? this.#chunks.splice(0, 1) : [];
    try {
      while (this.#chunks.length > 0) {
        try {
          this.#taken(this.#fs.writeSync(this.#fd, this.#next()));
        } catch (error) {
          if (!this.#retries(error)) throw error;
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLIS);
        }
      }
    } finally {
      this.#chunks.unshift(...inFlight);
    }
  }

  reopen(file = this.#file) {
    this.#requireOpen();
    if (this.#file === undefined) {
      const message = 'Operation failed: Unable to reopen a file descriptor, you must pass a file';
      throw codedError(Error, 'ERR_OPERATION_FAILED', message);
    }
    if (this.#isEnding) return;
    this.#nextFile = file;
    this.#proceed();
  }

  end() {
    this.#requireOpen();
    this.#isEnding = true;
    this.#proceed();
  }

  destroy() {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    timers.clearInterval(this.#timer);
    this.#proceed();
  }

  [Symbol.dispose]() {
    this.destroy();
  }

  #requireOpen() {
    if (this.#isDestroyed) throw invalidState('Utf8Stream is destroyed');
  }

  /** Takes the next step, unless one is under way. */
  #proceed() {
    while (!this.#isBusy) {
      const isUrgent = this.#isEnding || this.#flushes.length > 0;
      if (this.#isDestroyed && this.#flushes.length === 0) return this.#close(false);
      if (this.#nextFile !== undefined) this.#open(this.#nextFile);
      else if (this.#fd < 0) return undefined;
      else if (this.#length > 0 && (isUrgent || this.#length >= this.minLength)) {
        if (!this.#writeNext()) return undefined;
      } else if (this.#flushes.length > 0) this.#synchronise();
      else if (this.#isEnding) return this.#close(true);
      else return this.#drained();
    }
    return undefined;
  }

  /** Runs `call(done)`. A failure stops the queue until the program acts again, and loses nothing. */
  #await(call, onResult) {
    this.#isBusy = true;
    call((error, result) => {
      this.#isBusy = false;
      if (error) this.#failed(error);
      else onResult(result);
      if (!error || this.#isDestroyed) this.#proceed();
    });
  }

  #open(file) {
    const { append, mkdir, mode, sync } = this.#settings;
    const flags = append ? 'a' : 'w';
    const folder = require('path').dirname(file);
    const opened = (fd) => {
      if (this.#fd >= 0) this.#fs.close(this.#fd, (error) => error && this.emit('error', error));
      this.#fd = fd;
      process.nextTick(() => this.emit('ready'));
    };
    this.#file = file;
    this.#nextFile = undefined;
    if (sync) {
      if (mkdir) this.#fs.mkdirSync(folder, { recursive: true });
      return opened(this.#fs.openSync(file, flags, mode));
    }
    return this.#await((done) => {
      const open = (error) => (error ? done(error) : this.#fs.open(file, flags, mode, done));
      if (mkdir) this.#fs.mkdir(folder, { recursive: true }, open);
      else open();
    }, opened);
  }

  /** Joins the first chunks, up to the size of one write. */
  #next() {
    let count = 1;
    let size = this.#chunks[0].length;
    for (; size + this.#chunks[count]?.length <= this.#settings.maxWrite; count++) {
      size += this.#chunks[count].length;
    }
    if (count > 1) this.#chunks.unshift(Buffer.concat(this.#chunks.splice(0, count)));
    return this.#chunks[0];
  }

  #taken(size) {
    const first = this.#chunks.shift();
    const isPartial = size < first.length;
    if (isPartial) this.#chunks.unshift(first.subarray(size));
    this.#length -= isPartial ? size : first.length;
  }

  /** Gives false if it has failed. */
  #writeNext() {
    const wrote = (size) => {
      this.#taken(size);
      this.#isDrainDue = true;
      if (this.fsync) this.#fs.fsyncSync(this.#fd);
      this.emit('write', size);
    };
    if (!this.sync) {
      this.#await((done) => this.#fs.write(this.#fd, this.#next(), done), wrote);
      return true;
    }
    let size;
    try {
      size = this.#fs.writeSync(this.#fd, this.#next());
    } catch (error) {
      this.#failed(error);
      return false;
    }
    wrote(size);
    return true;
  }

  #retries(error) {
    const size = this.#chunks[0]?.length ?? 0;
    const isTemporary = error.code === 'EAGAIN' || error.code === 'EBUSY';
    return isTemporary && this.#mayRetry(error, size, this.#length - size);
  }

  #failed(error) {
    if (this.#retries(error)) {
      this.#await((done) => timers.setTimeout(done, RETRY_MILLIS), Object);
      return;
    }
    const waiting = this.#flushes.splice(0);
    for (const callback of waiting) callback(error);
    if (waiting.length === 0 || this.listenerCount('error') > 0) this.emit('error', error);
  }

  #synchronise() {
    const waiting = this.#flushes.splice(0);
    this.#await(
      (done) => {
        // A pipe or a terminal has nothing to put on a disk.
        const settle = (error) => done(null, error?.code === 'EINVAL' ? null : error);
        if (this.fsync) process.nextTick(settle);
        else this.#fs.fsync(this.#fd, settle);
      },
      (error) => waiting.forEach((callback) => callback(error ?? null)),
    );
  }

  #drained() {
    if (!this.#isDrainDue) return;
    this.#isDrainDue = false;
    process.nextTick(() => this.emit('drain'));
  }

  #close(isFinished) {
    this.#isDestroyed = this.#isBusy = true;
    timers.clearInterval(this.#timer);
    const closed = (error) => {
      if (error) return void this.emit('error', error);
      if (isFinished) this.emit('finish');
      this.emit('close');
    };
    // The program's standard streams stay open.
    const close = () =>
      this.#fd > 2 ? this.#fs.close(this.#fd, closed) : process.nextTick(closed);
    if (isFinished && !this.fsync) this.#fs.fsync(this.#fd, close);
    else close();
  }
}

module.exports = { Utf8Stream };
