// What ReadStream and WriteStream share: how they come by a file, use it and let it go. They are
// plain functions that call through the `fs` object, since packages extend and patch both.
'use strict';

const fs = require('fs');
const { codedError, invalidArgType } = require('internal/errors');
const { toFd, toOptions, toPath } = require('internal/fs/arguments');
const { validateFunction, validateInteger } = require('internal/validate');

/** Holds { calls, flush, busy, whenIdle }. */
const FILE = Symbol('file');

/** The options with those that they inherit, for the stream's own constructor. */
function streamOptions(given) {
  const source = toOptions(given);
  const options = {};
  for (const name in source) options[name] = source[name];
  return { ...options, autoDestroy: options.autoClose ?? true };
}

function callsOf(handle) {
  const settle = (promise, callback, pick) =>
    promise.then(
      (result) => process.nextTick(callback, null, result?.[pick]),
      (error) => process.nextTick(callback, error),
    );
  const method =
    (name, pick) =>
    (_, ...args) => {
      const callback = args.pop();
      settle(handle[name](...args), callback, pick);
    };
  return {
    read: method('read', 'bytesRead'),
    write: method('write', 'bytesWritten'),
    writev: method('writev', 'bytesWritten'),
    fsync: (fd, callback) => (handle.fd === fd ? settle(handle.sync(), callback) : callback()),
    close: method('close'),
  };
}

function attach(stream, path, options, defaultFlags) {
  const { fd, start } = options;
  const file = { calls: options.fs ?? fs, flush: false, busy: false, whenIdle: undefined };
  Object.defineProperty(stream, FILE, { value: file, configurable: true });
  let handle;
  if (fd === undefined || fd === null) {
    validateFunction(file.calls.open, 'options.fs.open');
    const text = toPath(path);
    stream.fd = null;
    stream.path = path instanceof Uint8Array ? path : text;
    stream.flags = options.flags ?? defaultFlags;
    stream.mode = options.mode ?? 0o666;
  } else if (typeof fd === 'number') {
    stream.fd = toFd(fd);
  } else if (fd instanceof require('internal/fs/file-handle').FileHandle) {
    require('internal/fs/file-handle').streamed.add(fd);
    if (options.fs) {
      throw codedError(
        Error,
        'ERR_METHOD_NOT_IMPLEMENTED',
        'The FileHandle with fs method is not implemented',
      );
    }
    handle = fd;
    file.calls = callsOf(handle);
    stream.fd = toFd(handle.fd);
  } else {
    throw invalidArgType('options.fd', 'of type number or an instance of FileHandle', fd);
  }
  if (options.autoDestroy) validateFunction(file.calls.close, 'options.fs.close');
  if (start !== undefined) validateInteger(start, 'start', 0);
  stream.start = start;
  stream.pos = start;
  handle?.once('close', () => stream.close());
}

/** Runs `start(done)`, and keeps the file open until it is done. */
function use(stream, start, callback) {
  const file = stream[FILE];
  file.busy = true;
  start((error, result) => {
    file.busy = false;
    callback(error, result);
    if (!file.busy) file.whenIdle?.(error);
  });
}

function release(stream, error, callback) {
  const { calls, flush } = stream[FILE];
  const { fd } = stream;
  if (typeof fd !== 'number') return callback(error);
  function close(earlier) {
    calls.close(fd, (failure) => callback(failure || earlier));
    stream.fd = null;
  }
  if (flush) calls.fsync(fd, (failure) => close(failure || error));
  else close(error);
}

/** For one tick after opening, readable-stream lets a new write pass those that it has buffered. */
function keepWritesInOrder(stream) {
  stream.cork();
  process.nextTick(() => stream.uncork());
}

/** An `open` that a subclass supplies tells its outcome by an event. */
function awaitOwnOpen(stream, callback) {
  const { emit } = stream;
  stream.emit = function (event, ...args) {
    if (event !== 'open' && event !== 'error') return emit.call(this, event, ...args);
    this.emit = emit;
    if (event === 'error') return callback(args[0]);
    callback();
    return emit.call(this, event, ...args);
  };
  stream.open();
}

/** Makes `Type` a file stream below `Base`, whose state is in the property `state`. */
function extend(Type, Base, state) {
  Object.setPrototypeOf(Type, Base);
  Object.setPrototypeOf(Type.prototype, Base.prototype);
  let warned = false;
  function open() {
    const message = `${Type.name}.prototype.open() is deprecated`;
    if (!warned) process.emitWarning(message, 'DeprecationWarning', 'DEP0135');
    warned = true;
  }
  function stateOf(stream) {
    if (stream[state]) return stream[state];
    throw codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${Type.name}`);
  }
  Object.assign(Type.prototype, {
    open,
    _construct(callback) {
      if (typeof this.fd === 'number') return callback();
      if (this.open !== open) return awaitOwnOpen(this, callback);
      this[FILE].calls.open(this.path, this.flags, this.mode, (error, fd) => {
        if (error) return callback(error);
        this.fd = fd;
        if (this.cork) process.nextTick(keepWritesInOrder, this);
        callback();
        this.emit('open', fd);
        this.emit('ready');
      });
    },
    _destroy(error, callback) {
      const file = this[FILE];
      if (!file.busy) return release(this, error, callback);
      file.whenIdle = (failure) => release(this, error || failure, callback);
    },
  });
  Object.defineProperties(Type.prototype, {
    pending: {
      get() {
        return this.fd === null;
      },
      configurable: true,
    },
    autoClose: {
      get() {
        return stateOf(this).autoDestroy;
      },
      set(value) {
        stateOf(this).autoDestroy = value;
      },
    },
  });
}

module.exports = { FILE, attach, extend, streamOptions, use };
