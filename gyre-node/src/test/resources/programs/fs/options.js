// Options that could be ignored without an error.
const fs = require('fs');

fs.mkdirSync('a/b', { recursive: true });
fs.writeFileSync('a/b/f', '');
fs.symlinkSync('a', 'link');
fs.symlinkSync('..', 'a/b/up');
for (const followSymlinks of [false, true]) {
  console.log(fs.globSync('**', { followSymlinks }).sort().join(' '));
}
console.log(fs.globSync('**/f', { exclude: (name) => name === 'b' }));
fs.watch('absent', { throwIfNoEntry: false }).close();
fs.stat('a', { signal: AbortSignal.abort() }, (error) => console.log(error.code));
