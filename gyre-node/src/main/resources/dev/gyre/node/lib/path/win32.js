'use strict';

const posix = require('path/posix');
const { validateObject, validateString } = require('internal/validate');

const native = binding('path').win32;

function text(value, name = 'path') {
  validateString(value, name);
  return value;
}

const resolve = (...paths) =>
  native.resolve(
    process.cwd(),
    paths.map((path, i) => text(path, `paths[${i}]`)),
  );

function parse(path) {
  const [root, dir, base, ext, name] = native.parse(text(path));
  return { root, dir, base, ext, name };
}

function format(parts) {
  validateObject(parts, 'pathObject');
  const name = posix.format({ ...parts, root: '', dir: '' });
  return (parts.dir && parts.dir !== parts.root ? `${parts.dir}\\` : parts.root || '') + name;
}

function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const resolved = resolve(path);
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC${resolved.slice(1)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved.length > 2 ? resolved : path;
}

const forwards = (path) => path.replaceAll('\\', '/');

Object.assign(exports, {
  resolve,
  normalize: (path) => native.normalize(text(path)),
  isAbsolute: (path) => native.isAbsolute(text(path)),
  join: (...paths) => native.join(paths.map((path) => text(path))),
  relative: (from, to) => native.relative(resolve(text(from, 'from')), resolve(text(to, 'to'))),
  toNamespacedPath,
  _makeLong: toNamespacedPath,
  dirname: (path) => parse(path).dir || '.',
  basename: (path, suffix = '') => native.basename(text(path), text(suffix, 'suffix')),
  extname: (path) => posix.extname(native.basename(text(path), '')),
  format,
  parse,
  matchesGlob: (path, pattern) =>
    posix.matchesGlob(forwards(text(path)), forwards(text(pattern, 'pattern'))),
  sep: '\\',
  delimiter: ';',
  win32: exports,
  posix,
});
