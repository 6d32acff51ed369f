const { Console } = require('console');
const { Writable } = require('stream');

console.log('plain', 1, true, null, undefined);
console.log();
console.group('outer');
console.info('two\nlines');
console.group();
console.dir({ a: { b: { c: 1 } } }, { depth: 0 });
console.groupEnd();
console.table([{ a: 1, b: '漢' }, { a: { x: 1, y: 2, z: 3 }, c: [1, 2, 3, 4] }, 5]);
console.groupEnd();
console.table({ row: { a: 1, b: 2 } }, ['b', 'absent']);
console.table(new Map([['k', { v: 1 }]]));
console.table(new Set([1]));
console.table([]);
console.table('not tabular');
console.count();
console.count();
console.countReset();
console.count();

const lines = [];
const sink = new Writable({
  write(chunk, encoding, done) {
    lines.push(String(chunk).split('\n')[0]);
    done();
  },
});
const own = new Console({ stdout: sink, groupIndentation: 4 });
const { warn } = own;
own.group('%d%%', 5);
warn({ a: 1 });
own.assert(true, 'unseen');
own.assert(false, 'seen %s', 'here');
own.trace('traced');
own.time('t');
own.timeEnd('t');
console.log(/^ {4}t: [\d.]+m?s$/.test(lines.pop()), lines, own instanceof Console);

const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, text.toUpperCase());
console.log('through a replaced write');
