// The operations that Gyre does in blocks give what doing them one element at a time would.
const { hash, randomBytes } = require('node:crypto');
const { isDeepStrictEqual } = require('node:util');

let state = 1;
const draw = (n) => (state = (state * 48271) % 2147483647) % n;
const position = () => [undefined, NaN, -Infinity, Infinity, -7.9, draw(90), draw(90), -draw(90)][draw(8)];

for (const Type of [Uint8ClampedArray, Int16Array, Float32Array, Float64Array, BigInt64Array]) {
  const value = () => (Type === BigInt64Array ? BigInt(draw(1e9)) : draw(1000) - 300.5);
  const memory = new ArrayBuffer(1024);
  const list = new Type(memory, 16, 80);
  let trail = '';
  for (let n = 0; n < 100; n++) {
    list[draw(80)] = value();
    if (n % 4) list.copyWithin(position(), position(), position());
    else list.fill(value(), position(), position());
    trail = hash('sha1', trail + Buffer.from(memory).toString('hex'));
  }
  console.log(Type.name, trail);
}

const found = [];
for (const memory of [new ArrayBuffer(20_000), new SharedArrayBuffer(20_000)]) {
  const bytes = Buffer.from(memory, 2);
  for (let n = 0; n < 40; n++) bytes.write('a\0\xff\0', draw(19_990), 'latin1');
  for (let n = 0; n < 40; n++) {
    const from = 2 * draw(10_000);
    found.push(bytes.indexOf('a\0\xff', from, 'latin1'), bytes.lastIndexOf(255, from));
    found.push(bytes.indexOf('a\xff', from, 'utf16le'), bytes.lastIndexOf('a\xff', from, 'utf16le'));
  }
  found.push(bytes.indexOf(''), bytes.lastIndexOf(''), bytes.indexOf('b'), bytes.indexOf(bytes));
}
console.log(hash('sha1', found.join()));

const options = { numeric: true };
console.log('a10'.localeCompare('a9'), 'a10'.localeCompare('a9', undefined, options));
options.numeric = false;
console.log('a10'.localeCompare('a9', undefined, options), 'ä'.localeCompare('z', 'sv'), 'ä'.localeCompare('z', 'de'));

for (const length of [0, 2, 20]) {
  const list = (extra) => Object.assign(Array.from({ length }, (_, n) => n), extra);
  const symbol = Symbol();
  console.log([{}, { a: 1 }, { [symbol]: 1 }].map((extra) => [isDeepStrictEqual(list(extra), list()), isDeepStrictEqual(list(extra), list(extra))]).join(' '));
}

const [one, other] = [randomBytes(100_001), randomBytes(100_001)];
console.log(one.equals(other), new Set(one).size, new Set(one.subarray(-200)).size > 50, one.indexOf(one.subarray(0, 16), 1));
