// fs.watchFile: a stat at an interval. Each waits for the last, so a slow disk builds no queue.
'use strict';

const EventEmitter = require('events');
const { toPath } = require('internal/fs/arguments');
const { runWithCallback } = require('internal/fs/forms');
const requests = require('internal/fs/requests');
const { emptyStats } = require('internal/fs/stats');
const { validateFunction, validateInteger } = require('internal/validate');
const { clearTimeout, setTimeout } = require('timers');

const COMPARED = ['dev', 'ino', 'mode', 'uid', 'gid', 'size', 'mtimeMs', 'ctimeMs'];

const watchers = new Map();
const absolute = (path) => require('path').resolve(toPath(path));

class StatWatcher extends EventEmitter {
  #path;
  #bigint;
  #timer;
  /** The last stats that there were, which outlast the file's absence. */
  #previous;
  #failure;

  constructor(path, { bigint = false, interval = 5007, persistent = true }) {
    super();
    validateInteger(interval, 'interval', 0, 2 ** 32 - 1);
    this.#path = path;
    this.#bigint = bigint;
    this.#timer = setTimeout(() => this.#look(), interval);
    if (!persistent) this.unref();
    this.#look();
  }

  #look() {
    runWithCallback(requests.stat(this.#path, { bigint: this.#bigint }), (error, current) => {
      if (this.#timer === undefined) return;
      this.#timer.refresh();
      const [previous, failure] = [this.#previous, this.#failure];
      this.#previous = current ?? previous;
      this.#failure = error?.code;
      const differs =
        current && previous && COMPARED.some((name) => current[name] !== previous[name]);
      if (differs || this.#failure !== failure) {
        this.emit(
          'change',
          current ?? emptyStats(this.#bigint),
          previous ?? emptyStats(this.#bigint),
        );
      }
    });
  }

  stop() {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    watchers.delete(this.#path);
    process.nextTick(() => this.emit('stop'));
  }

  ref() {
    this.#timer?.ref();
    return this;
  }

  unref() {
    this.#timer?.unref();
    return this;
  }
}

exports.watchFile = function watchFile(file, ...rest) {
  const path = absolute(file);
  const [options, listener] = typeof rest[0] === 'object' ? rest : [{}, rest[0] ?? rest[1]];
  validateFunction(listener, 'listener');
  if (!watchers.has(path)) watchers.set(path, new StatWatcher(path, options ?? {}));
  return watchers.get(path).on('change', listener);
};

exports.unwatchFile = function unwatchFile(file, listener) {
  const watcher = watchers.get(absolute(file));
  if (typeof listener === 'function') watcher?.off('change', listener);
  else watcher?.removeAllListeners('change');
  if (watcher?.listenerCount('change') === 0) watcher.stop();
};
