'use strict';

const { encodeName } = require('internal/fs/arguments');
const {
  S_IFBLK,
  S_IFCHR,
  S_IFDIR,
  S_IFIFO,
  S_IFLNK,
  S_IFREG,
  S_IFSOCK,
} = require('internal/fs/constants');
const { TYPES } = require('internal/fs/stats');

/** In the order of the UV_DIRENT constants. */
const MODES = [0, S_IFREG, S_IFDIR, S_IFLNK, S_IFIFO, S_IFSOCK, S_IFCHR, S_IFBLK];
const TYPE = Symbol('type');

class Dirent {
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[TYPE] = type;
  }
}

for (const [name, mode] of Object.entries(TYPES)) {
  function test() {
    return MODES[this[TYPE]] === mode;
  }
  Object.defineProperty(Dirent.prototype, name, {
    value: test,
    writable: true,
    configurable: true,
  });
}

/** `path` leads from `root` to the entry, and `mode` is one of the S_IF constants. */
function toDirent(root, path, mode, encoding) {
  const slash = path.lastIndexOf('/');
  const parent = slash < 0 ? root : require('path').join(root, path.slice(0, slash));
  return new Dirent(
    encodeName(path.slice(slash + 1), encoding),
    MODES.indexOf(mode),
    encodeName(parent),
  );
}

module.exports = { Dirent, toDirent };
