// Directories, links and the operations that walk a tree.
const fs = require('fs');
const fsp = require('fs/promises');

function failure(label, action) {
  try {
    action();
    console.log(label, 'succeeded');
  } catch (error) {
    console.log(label, error.code, error.syscall, error.path, error.dest);
  }
}
const codeOf = (promise) => promise.then(() => 'succeeded', (error) => error.code);
const tree = (path) => fs.readdirSync(path, { recursive: true }).sort().join(' ');

console.log(fs.mkdirSync('src/lib/deep', { recursive: true }), fs.mkdirSync('src', { recursive: true }));
for (const name of ['a.js', 'b.md', '.hidden.js', 'lib/é c.js', 'lib/deep/d.js']) {
  fs.writeFileSync(`src/${name}`, name);
}
fs.symlinkSync('a.js', 'src/link');
console.log(tree('src'));
console.log(fs.readdirSync('src', { withFileTypes: true }).map((e) => [e.parentPath, e.name, e.isFile(), e.isSymbolicLink()].join()));

failure('mkdir', () => fs.mkdirSync('src'));
failure('rmdir', () => fs.rmdirSync('src'));
failure('readdir', () => fs.readdirSync('src/a.js'));
failure('rename', () => fs.renameSync('absent', 'other'));
failure('symlink', () => fs.symlinkSync('b.md', 'src/link'));
failure('copyFile', () => fs.copyFileSync('src/a.js', 'src/b.md', fs.constants.COPYFILE_EXCL));
failure('readlink', () => fs.readlinkSync('src/a.js'));
failure('rm', () => fs.rmSync('src'));

for (const pattern of ['**/*.js', 'src/*.{js,md}', 'src/**', 'src/*/', 'src/.*', 'src/lib/../a.js', 'none/*']) {
  console.log(pattern, fs.globSync(pattern).sort().join(' '));
}
console.log(fs.globSync('**/*.js', { cwd: 'src', exclude: ['lib/deep/**'] }).sort());

fs.utimesSync('src/a.js', 1.5, new Date(2000));
fs.chmodSync('src/a.js', '640');
fs.cpSync('src', 'out/copy', { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
const { mode, mtimeMs } = fs.statSync('out/copy/a.js');
console.log(tree('out/copy') === tree('src'), mode.toString(8), mtimeMs, fs.readlinkSync('out/copy/link'));

(async () => {
  await fsp.cp('src', 'some', { recursive: true, filter: async (path) => !path.includes('deep') });
  console.log(tree('some'));
  console.log(await codeOf(fsp.cp('src', 'src/lib/in', { recursive: true })), await codeOf(fsp.cp('src', 'x')));

  const names = [];
  for await (const entry of await fsp.opendir('src', { recursive: true, bufferSize: 2 })) {
    names.push(`${entry.parentPath}/${entry.name}`);
  }
  console.log(names.sort().join(' '));

  await fsp.symlink('../src', 'out/back');
  await fsp.rm('out', { recursive: true });
  console.log(fs.existsSync('out'), fs.existsSync('src/a.js'), await codeOf(fsp.rm('out')));
  console.log(/^tmp-\w{6}$/.test(await fsp.mkdtemp('tmp-')), (await fsp.statfs('.')).blocks > 0);
})();
