const path = require('path');

const paths = ['', '.', '..', '/', '//', '//a', '/a', 'a/', './', 'a//b//', '/../a/./b/..', '../../a'];
paths.push('a/../..', '.rc', '.rc.js', 'a.', '..a', '...', '/x.y/z.tar.gz/', 'a/..', '/.a');
for (const p of paths) {
  const results = [path.normalize(p), path.dirname(p), path.basename(p), path.extname(p)];
  results.push(path.join('a', p, ''), path.resolve('/base/dir', p), path.format(path.parse(p)));
  results.push(path.relative('/base/dir', path.resolve('/base', p)), path.isAbsolute(p));
  console.log(JSON.stringify([p, results, path.parse(p)]));
}
console.log([path.basename('a/b.js', '.js'), path.basename('a/b', 'b'), path.basename('b', 'b')]);
console.log(path.format({ root: '/', name: 'a', ext: 'js' }), path.format({ dir: 'd', base: 'b' }));
console.log(path.join(), path.resolve() === process.cwd(), path.relative('a/b', 'a/c'));
for (const name of ['join', 'resolve', 'relative', 'basename', 'format']) {
  try {
    path[name]('a', 1);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
