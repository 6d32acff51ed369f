const path = require('node:path');
const util = require('node:util');

const options = { file: { type: 'string', short: 'f', multiple: true }, all: { type: 'boolean', short: 'a' } };
console.log(util.parseArgs({ args: ['-afx', '--file=y', '--', '-z'], options, allowPositionals: true }));
try {
  util.parseArgs({ args: ['--other'], options });
} catch (error) {
  console.log(error.code);
}
console.log(util.getSystemErrorName(-2), util.diff('abc', 'axc'));
console.log(JSON.stringify(util.styleText(['bold', 'red'], 'x', { validateStream: false })));

const decoder = new TextDecoder();
const bytes = new TextEncoder().encode('\ufeffé€');
console.log([...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })));
console.log(new TextDecoder('latin1').encoding, new TextDecoder('shift_jis').decode(Uint8Array.of(0x82, 0xa0)));
console.log(new TextEncoder().encodeInto('a€b', new Uint8Array(3)));

const original = { when: new Date(0), seen: new Map([[1, new Set([/x/g])]]), bytes };
original.self = original;
const copy = structuredClone(original, { transfer: [bytes.buffer] });
console.log(copy, copy.self === copy, bytes.length);

console.log(path.win32.join('C:/a', '..\\b', 'c.txt'), path.win32.parse('\\\\host\\share\\a.b'));
console.log(['a/b/c.js', 'a/.b/c.js', 'a/c.ts'].map((name) => path.matchesGlob(name, 'a/**/*.{js,ts}')));
new Blob(['ab', new Blob([Buffer.from('cd')])]).slice(1, -1).text().then(console.log);
