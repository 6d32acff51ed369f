const { transcode } = require('buffer');
const { fileURLToPathBuffer } = require('url');

const text = Buffer.from('té€😀');
for (const to of ['ascii', 'latin1', 'utf16le']) console.log(transcode(text.subarray(0, 6), 'utf8', to));
console.log(transcode(transcode(text, 'utf8', 'ucs2'), 'ucs2', 'utf8').equals(text));
try {
  transcode(text, 'utf8', 'hex');
} catch ({ code }) {
  console.log(code);
}
console.log(fileURLToPathBuffer('file:///a%20%ff%zz/é'));

async function* letters() {
  yield* 'ab';
}
Promise.all([
  Array.fromAsync(letters(), async (letter, index) => letter + index),
  Array.fromAsync({ length: 2, 0: Promise.resolve(1) }),
  Array.fromAsync(null).catch((error) => error.name),
]).then(console.log);
