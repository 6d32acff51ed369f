// fs.watch, and its form as an asynchronous iterator.
'use strict';

const EventEmitter = require('events');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { encodeName, toOptions, toPath } = require('internal/fs/arguments');
const { throwIfAborted } = require('internal/fs/forms');
const { tree } = require('internal/fs/tree');
const { validateBoolean, validateInteger, validateObject } = require('internal/validate');

/** A glob without a slash applies to the last name of a path. */
function toMatcher(rule) {
  if (typeof rule === 'function') return rule;
  if (rule instanceof RegExp) return (name) => name.search(rule) >= 0;
  if (typeof rule !== 'string') {
    throw invalidArgType(
      'options.ignore',
      'of type string or function or an instance of RegExp',
      rule,
    );
  }
  if (rule === '') throw invalidArgValue('options.ignore', rule, 'must be a non-empty string');
  const { basename, matchesGlob } = require('path');
  return (name) => matchesGlob(rule.includes('/') ? name : basename(name), rule);
}

class FSWatcher extends EventEmitter {
  #handle;

  constructor(
    path,
    { encoding, ignore, persistent = true, recursive, signal, throwIfNoEntry = true },
  ) {
    super();
    validateBoolean(persistent, 'options.persistent');
    validateBoolean(recursive ?? false, 'options.recursive');
    const ignored = [ignore ?? []].flat().map(toMatcher);
    validateBoolean(throwIfNoEntry ?? true, 'options.throwIfNoEntry');
    const report = (error, type, name) => {
      if (this.#handle === undefined) return;
      if (error) this.emit('error', error);
      else if (name === undefined) this.emit('change', type, null);
      else if (!ignored.some((test) => test(name)))
        this.emit('change', type, encodeName(name, encoding));
    };
    try {
      this.#handle = tree.watch(path, recursive, report);
    } catch (error) {
      if (throwIfNoEntry !== false || error.code !== 'ENOENT') throw error;
    }
    if (!persistent) this.unref();
    const close = () => this.close();
    if (signal?.aborted) process.nextTick(close);
    signal?.addEventListener('abort', close);
    if (signal) this.once('close', () => signal.removeEventListener('abort', close));
  }

  close() {
    if (this.#handle === undefined) return;
    this.#handle.close();
    this.#handle = undefined;
    process.nextTick(() => this.emit('close'));
  }

  ref() {
    this.#handle?.setReferenced(true);
    return this;
  }

  unref() {
    this.#handle?.setReferenced(false);
    return this;
  }
}

exports.watch = function watch(path, options, listener = undefined) {
  const watcher = new FSWatcher(toPath(path, 'filename'), toOptions(options));
  const onChange = typeof options === 'function' ? options : listener;
  return onChange ? watcher.on('change', onChange) : watcher;
};

exports.changes = async function* changes(path, options = {}) {
  validateObject(options, 'options');
  const { maxQueue = 2048, overflow = 'ignore', signal } = toOptions(options);
  validateInteger(maxQueue, 'options.maxQueue');
  if (!['ignore', 'error', 'throw'].includes(overflow)) {
    throw invalidArgValue('options.overflow', overflow, "must be one of: 'ignore', 'error'");
  }
  throwIfAborted(signal);
  const queue = [];
  let failure;
  let wake = () => {};
  const watcher = exports.watch(path, options, (eventType, filename) => {
    if (queue.length < maxQueue) queue.push({ __proto__: null, eventType, filename });
    else if (overflow === 'ignore') process.emitWarning('fs.watch maxQueue exceeded');
    else
      failure = codedError(
        Error,
        'ERR_FS_WATCH_QUEUE_OVERFLOW',
        `fs.watch() queued more than ${maxQueue} events`,
      );
    wake();
  });
  watcher.on('close', () => wake());
  watcher.on('error', (error) => {
    failure = error;
    wake();
  });
  try {
    for (;;) {
      throwIfAborted(signal);
      if (failure) throw failure;
      if (queue.length > 0) yield queue.shift();
      else await new Promise((resolve) => (wake = resolve));
    }
  } finally {
    watcher.close();
  }
};
