// What is on Object.prototype does not choose the program that a child runs.
const { execSync, fork } = require('child_process');

Object.prototype.shell = '/absent/shell';
Object.prototype.execPath = '/absent/program';
console.log(`${execSync('echo by the usual shell')}`.trim());
const child = fork('absent.js', { stdio: 'ignore' });
console.log(child.spawnfile === process.execPath);
child.on('error', () => {}).kill('SIGKILL');
delete Object.prototype.shell;
delete Object.prototype.execPath;
