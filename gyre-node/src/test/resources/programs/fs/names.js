// Names that are not text keep their bytes, and a lone surrogate is U+FFFD wherever it is sent.
const fs = require('fs');
const { execFileSync } = require('child_process');

const hex = (folder) => fs.readdirSync(folder, 'hex');
fs.mkdirSync('lone');
for (const name of ['a\ud800', 'b\udc80', 'c😀']) fs.writeFileSync(`lone/${name}`, '');
console.log(hex('lone'), fs.existsSync('lone/a?'), fs.existsSync('lone/a\udfff'));

const raw = Buffer.concat([Buffer.from('raw/é'), Buffer.from([0xff])]);
fs.mkdirSync('raw');
fs.writeFileSync(raw, 'found');
fs.symlinkSync(raw, 'link');
console.log(hex('raw'), fs.readdirSync('raw'), fs.readFileSync('link', 'utf8'));
console.log(fs.readlinkSync('link', 'buffer').equals(raw), fs.readFileSync(raw, 'utf8'));
fs.rmSync('raw', { recursive: true });
console.log(fs.existsSync('raw'));

const script = 'printf %s "$0$WORD"';
console.log(execFileSync('/bin/sh', ['-c', script, '\ud800'], { env: { WORD: '\udc80' } }));
