const fs = require('fs');

function show(label, action) {
  try {
    console.log(label, JSON.stringify(action()));
  } catch (error) {
    console.log(label, error.name, error.code, error.message);
  }
}

fs.writeFileSync('text', 'héllo');
fs.appendFileSync('text', '2077', 'hex');
fs.appendFileSync('text', new DataView(new Uint8Array([0, 111, 0]).buffer, 1, 1));
show('text', () => fs.readFileSync('text', 'utf8'));
show('base64', () => fs.readFileSync(Buffer.from('text'), { encoding: 'base64' }));
show('buffer', () => Buffer.isBuffer(fs.readFileSync('text')));
show('exists', () => ['text', 'absent', '', 'a\0', 7].map((path) => fs.existsSync(path)));

const fd = fs.openSync('data', 'w+', 0o600);
const buffer = Buffer.alloc(6, '.');
show('write', () => fs.writeSync(fd, 'abcdef'));
show('write at', () => fs.writeSync(fd, Buffer.from('xyz'), 1, 2, 0));
show('write options', () => fs.writeSync(fd, Buffer.from('123'), { offset: 2 }));
show('write text at', () => fs.writeSync(fd, '51', 3, 'hex'));
show('read at', () => [fs.readSync(fd, buffer, 1, 4, 1), `${buffer}`]);
show('read options', () => [fs.readSync(fd, buffer, { position: 5n }), `${buffer}`]);
show('read at the end', () => fs.readSync(fd, buffer));
const stats = fs.fstatSync(fd);
show('stats', () => [stats.size, stats.mode.toString(8), stats.isFile(), stats.isDirectory()]);
show('fields', () => Object.keys(stats));
show('date', () => [stats instanceof fs.Stats, +stats.mtime === Math.round(stats.mtimeMs)]);
const exact = fs.statSync('data', { bigint: true });
show('bigint', () => [`${exact.size}`, exact.isFile(), exact.mtimeNs / 1000000n === exact.mtimeMs]);
show('no entry', () => fs.lstatSync('absent', { throwIfNoEntry: false }));

show('past the buffer', () => fs.readSync(fd, buffer, 1, 9));
show('bad position', () => fs.readSync(fd, buffer, 0, 1, -2));
show('bad buffer', () => fs.writeSync(fd, 3));
fs.fsyncSync(fd);
fs.closeSync(fd);
show('closed twice', () => fs.closeSync(fd));
show('closed', () => fs.readSync(fd, buffer));
show('bad fd', () => fs.closeSync(-1));
show('absent', () => fs.readFileSync('./absent'));
show('empty path', () => fs.statSync(''));
show('access', () => fs.accessSync('absent', fs.constants.R_OK));
show('directory', () => fs.readFileSync('.'));
show('not a directory', () => fs.openSync('text/'));
show('exclusive', () => fs.writeFileSync('text', '', { flag: 'wx' }));
show('NUL', () => fs.readFileSync('text\0.png'));
show('bad path', () => fs.readFileSync({}));
show('bad flags', () => fs.openSync('text', 'rw'));
show('bad mode', () => fs.openSync('text', 'r', '9'));
show('bad encoding', () => fs.readFileSync('text', 'klingon'));
show('bad data', () => fs.writeFileSync('text', 3));
show('untouched', () => fs.readFileSync('text', 'utf8'));

fs.writeSync(1, 'straight to stdout\n');
process.chdir('/');
show('after chdir', () => [fs.existsSync('text'), fs.statSync('dev/null').isCharacterDevice()]);
