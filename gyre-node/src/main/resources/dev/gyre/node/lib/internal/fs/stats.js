'use strict';

const constants = require('internal/fs/constants');
const { defineLazy } = require('internal/lazy');

// The binding gives these, then the seconds and nanoseconds of each time.
const FIELDS = ['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'];
const SYSTEM_FIELDS = ['type', 'bsize', 'frsize', 'blocks', 'bfree', 'bavail', 'files', 'ffree'];
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];

const TYPES = {
  isBlockDevice: constants.S_IFBLK,
  isCharacterDevice: constants.S_IFCHR,
  isDirectory: constants.S_IFDIR,
  isFIFO: constants.S_IFIFO,
  isFile: constants.S_IFREG,
  isSocket: constants.S_IFSOCK,
  isSymbolicLink: constants.S_IFLNK,
};

let warned = false;

/** Programs make their own, for file systems in memory. */
function Stats(...values) {
  if (!warned)
    process.emitWarning('fs.Stats constructor is deprecated.', 'DeprecationWarning', 'DEP0180');
  warned = true;
  const stats = this instanceof Stats ? this : Object.create(Stats.prototype);
  const names = [...FIELDS, ...TIMES.map((name) => `${name}Ms`)];
  names.forEach((name, index) => (stats[name] = values[index]));
  return stats;
}

class StatFs {}
class BigIntStats {}

for (const { prototype } of [Stats, BigIntStats]) {
  for (const [name, type] of Object.entries(TYPES)) {
    prototype[name] = function () {
      return (Number(this.mode) & constants.S_IFMT) === type;
    };
  }
  for (const name of TIMES) {
    Object.defineProperty(prototype, name, {
      get() {
        defineLazy(this, name, () => new Date(Math.round(Number(this[`${name}Ms`]))));
        return this[name];
      },
      set(date) {
        defineLazy(this, name, () => date);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

function fill(stats, values, toMillis) {
  FIELDS.forEach((name, index) => (stats[name] = values[index]));
  fillTimes(stats, values, 'Ms', toMillis);
  return stats;
}

function fillTimes(stats, values, unit, convert) {
  TIMES.forEach((name, index) => {
    const at = FIELDS.length + 2 * index;
    stats[name + unit] = convert(values[at], values[at + 1]);
  });
}

function toStats(values) {
  return fill(
    Object.create(Stats.prototype),
    values,
    (seconds, nanos) => seconds * 1e3 + nanos / 1e6,
  );
}

function toBigIntStats(texts) {
  const values = texts.map(BigInt);
  const toNanos = (seconds, nanos) => seconds * 1_000_000_000n + nanos;
  const stats = fill(new BigIntStats(), values, (...time) => toNanos(...time) / 1_000_000n);
  fillTimes(stats, values, 'Ns', toNanos);
  return stats;
}

function toStatFs(values, exact) {
  const stats = new StatFs();
  SYSTEM_FIELDS.forEach(
    (name, index) => (stats[name] = exact ? BigInt(values[index]) : values[index]),
  );
  return stats;
}

/** What `watchFile` reports for a file that is not there. */
function emptyStats(exact) {
  const zeros = Array(FIELDS.length + 2 * TIMES.length).fill(0);
  return exact ? toBigIntStats(zeros) : toStats(zeros);
}

module.exports = { Stats, TYPES, emptyStats, toBigIntStats, toStatFs, toStats };
