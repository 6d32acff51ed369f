// The path module, for both systems.
'use strict';

const path = require('path');

process.cwd = () => '/home/user';

const NAMES = ['a', 'b', 'A', 'file.txt', '.rc', 'x.', '.', '..', '..', '...', ' ', 'é', 'İ', 'home'];
const WINDOWS_STARTS = ['C:', 'c:\\', 'D:/', '\\\\host\\share', '//host/', '\\\\?\\', '\\\\.\\', 'CON:'];
const WINDOWS_NAMES = ['C:', ':', 'nul', 'COM1:', 'UNC', '?'];

function somePath(r, system) {
  const isWindows = system === 'win32';
  const slash = () => r.pick(isWindows ? ['\\', '\\', '/', '\\\\', ''] : ['/', '/', '/', '//', '', '\\']);
  const name = () => r.pick(isWindows && r.oneIn(10) ? WINDOWS_NAMES : NAMES);
  const start = isWindows && r.oneIn(2) ? r.pick(WINDOWS_STARTS) : r.pick(['', slash()]);
  return start + r.list(0, 3, () => name() + slash()).join('') + r.pick(['', name(), name()]);
}

exports.path = (r) => {
  const system = r.word('posix win32');
  const one = () => somePath(r, system);
  const [method, args] = r.either(
    () => [r.word('normalize dirname basename extname parse'), [one()]],
    () => [r.word('normalize isAbsolute toNamespacedPath'), [one()]],
    () => [r.word('join resolve'), r.list(0, 3, one)],
    () => ['relative', [one(), one()]],
    () =>
      r.oneIn(2)
        ? ['basename', [one(), r.pick(['.txt', 'a', 't', '.', 'file.txt', 'a/', one()])]]
        : ['format', [r.options(2, { root: [one()], dir: [one()], base: NAMES, name: NAMES, ext: '.js js' })]],
  );
  return [[system, method, ...args], () => path[system][method](...args)];
};

const GLOB_NAMES = 'a b ab A 1 2 02 10 a.js b.ts .a é - a1 c';
const GLOB_PIECES = (
  '* * * ? a b 1 . .js [ab] [!a] [^1] [a-c] [c-a] []a] [a-] [.] [[:alpha:]] [[:digit:]] ' +
  '[![:upper:]] [[:punct:]1] {a,b} {a,{1,2}} {,a} {a} {1..3} {3..1} {01..10} {0..10..2} {a..c} ' +
  '@(a|b) +(a|b|1) *(a) ?(a|.) !(a) !(*.js) [ ] { } ( | ! #'
).split(' ');

exports.glob = (r) => {
  const depth = r.pick([1, 1, 1, 2, 3]);
  const odd = () => (r.oneIn(12) ? r.pick(['/', './', '../', 'a/../']) : '');
  const end = () => (r.oneIn(12) ? '/' : '');
  const part = () => (r.oneIn(6) ? '**' : r.text(1, 2, GLOB_PIECES));
  const pattern = odd() + r.list(depth, depth, part).join('/') + end();
  const name = () => odd() + r.list(1, depth + 1, () => r.word(GLOB_NAMES)).join('/') + end();
  const names = r.list(12, 12, name);
  return [[pattern, names], () => names.filter((one) => path.posix.matchesGlob(one, pattern))];
};
