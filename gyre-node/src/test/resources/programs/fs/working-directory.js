// The working directory is the directory, whatever happens to its name.
const fs = require('fs');
const { basename } = require('path');
const { execFileSync } = require('child_process');

const top = process.cwd();
const release = (version) => {
  fs.mkdirSync(`${top}/app`);
  fs.writeFileSync(`${top}/app/version`, version);
};
release('old');
process.chdir('app');
console.log(basename(process.cwd()));

fs.renameSync(`${top}/app`, `${top}/previous`);
release('new');
console.log(fs.readFileSync('version', 'utf8'), basename(process.cwd()));
console.log(execFileSync('/bin/cat', ['version'], { encoding: 'utf8' }));

fs.rmSync(`${top}/previous`, { recursive: true });
fs.renameSync(`${top}/app`, `${top}/previous`);
console.log(fs.existsSync('version'), execFileSync('/bin/echo', ['runs'], { encoding: 'utf8' }));
process.chdir(top);
console.log(fs.readFileSync('previous/version', 'utf8'));
