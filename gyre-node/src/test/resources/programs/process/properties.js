process.env.NUMBER = 1;
console.log(typeof process.env.NUMBER, delete process.env.NUMBER, process.env.NUMBER);
console.log(process.argv.length, process.argv[1] === __filename, String(process), process === require('process'));
for (const code of ['x', 1.5, {}]) {
  try { process.exitCode = code; } catch (error) { console.log(error.code); }
}
const before = process.cwd();
try { process.chdir('absent'); } catch (error) { console.log(error.code, error.syscall, process.cwd() === before); }
process.chdir(__dirname);
console.log(process.cwd() === __dirname, require('fs').existsSync('properties.js'));
console.log(process.hrtime(process.hrtime())[0], typeof process.hrtime.bigint(), process.uptime() > 0);
process.on('warning', ({ name, message, code, detail }) => console.log(name, message, code, detail));
process.emitWarning('plain');
process.emitWarning('full', { type: 'Custom', code: 'X1', detail: 'more' });
process.once('beforeExit', () => Promise.resolve().then(() => setImmediate(() => console.log('revived by a job'))));
const write = process.stdout.write;
process.stdout.write = function (text, ...rest) { return write.call(this, `> ${text}`, ...rest); };
console.log('through a replaced write');
