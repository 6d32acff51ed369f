'use strict';

const { defineLazy } = require('internal/lazy');

const native = binding('path');

function text(value, name = 'path') {
  if (typeof value !== 'string') require('internal/validate').validateString(value, name);
  return value;
}

function resolve(...paths) {
  // What precedes an absolute path is never looked at, not even to check it.
  const start = paths.findLastIndex((path, i) => text(path, `paths[${i}]`).startsWith('/'));
  if (start >= 0) return native.resolve('/', paths.slice(start));
  // A program may have replaced process.cwd, as test tools do.
  const given = process.cwd();
  const cwd =
    process.platform === 'win32' ? given.replaceAll('\\', '/').replace(/^[^/]*/, '') : given;
  return cwd.startsWith('/') ? native.resolve(cwd, paths) : native.join([cwd, ...paths, '.']);
}

function parse(path) {
  const [root, dir, base, ext, name] = native.parse(text(path));
  // Node finds an extension in this one name, right below the root.
  if (/^\/\.\.\/*$/.test(path)) return { root, dir, base, ext: '.', name: '.' };
  return { root, dir, base, ext, name };
}

function format(parts) {
  require('internal/validate').validateObject(parts, 'pathObject');
  const { root, dir, base, name, ext } = parts;
  const dot = ext && ext[0] !== '.' ? '.' : '';
  const folder = dir && dir !== root ? `${dir}/` : root || '';
  return folder + (base || `${name || ''}${dot}${ext || ''}`);
}

Object.assign(exports, {
  resolve,
  normalize: (path) => native.normalize(text(path)),
  isAbsolute: (path) => text(path).startsWith('/'),
  join: (...paths) => native.join(paths.map((path) => text(path))),
  relative: (from, to) => native.relative(resolve(text(from, 'from')), resolve(text(to, 'to'))),
  toNamespacedPath: (path) => path,
  _makeLong: (path) => path,
  dirname: (path) => native.dirname(text(path)),
  basename: (path, suffix = '') => native.basename(text(path), text(suffix, 'suffix')),
  extname: (path) => native.extname(text(path)),
  format,
  parse,
  matchesGlob: (path, pattern) => native.matchesGlob(text(path), text(pattern, 'pattern')),
  sep: '/',
  delimiter: ':',
  posix: exports,
});

defineLazy(exports, 'win32', () => require('path/win32'));
