// What JSON.parse says of bad text: named cases, then seeded damage to a sound document.
'use strict';

function outcome(...args) {
  try {
    return JSON.stringify(JSON.parse(...args));
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

const cases = String.raw`",0 {"a":1,} [1,2 {a:1} abc {"a"1} [1:2] "\x" "\u12g4" 1. - 1e+ 01 tru"
  {"a":1}x <html><head><title>abc</title></head></html> [1,2,3,4,5,6,7,8,9,10,?] [,] nul1`;
for (const text of cases.split(/\s+/)) console.log(outcome(text));
for (const value of ['', undefined, NaN, {}, Buffer.from('{'), '"a\nb"', '{\r\n\r"a"\n 1}']) {
  console.log(outcome(value));
}
console.log(outcome(), outcome('['.repeat(500)));

let asked = 0;
console.log(outcome({ toString: () => `[${++asked}` }), asked);
console.log(outcome('[1]', () => JSON.parse('{')));

let seed = 1;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
const sound = '{"a": [1, -20.5e+3, true, null],\r\n "b\\n\\u00e9": {"c": false, "d": {}},\n"e": []}';
const pieces = [...'{}[]",:\\-+.0e1tux \n\té€', ''];
const digest = require('crypto').createHash('sha1');
for (let round = 0; round < 3000; round++) {
  const at = random(sound.length);
  const damaged = sound.slice(0, at) + pieces[random(pieces.length)] + sound.slice(at + random(3));
  digest.update(outcome(damaged.slice(0, random(4) === 0 ? random(sound.length) : undefined)));
}
console.log(digest.digest('hex'));
