// Prints the nanoseconds that one call of each built-in operation takes, once it is warm.
// Takes the seconds to spend on each, and the names of those to run.
'use strict';

const { randomBytes } = require('node:crypto');
const { PassThrough, Writable } = require('node:stream');
const { isDeepStrictEqual } = require('node:util');

const bytes = Buffer.alloc(1 << 16, 'abcdefgh');
const floats = new Float64Array(1 << 13);
const words = Array.from({ length: 64 }, (_, n) => `word ${(n * 7919) % 1000}`);
const order = (id) => ({ id, lines: [1, 2, 3].map((n) => ({ item: `i${n}`, tags: ['a', 'b'] })) });
const [one, other] = [order(1), order(1)];
const chunk = Buffer.alloc(32);
const sink = new Writable({ write: (_chunk, _encoding, done) => done() });
const through = new PassThrough().resume();

const operations = {
  copyWithin: () => bytes.copyWithin(8, 0, 1 << 15),
  'typed fill': (n) => floats.fill(n),
  'Buffer.indexOf': () => bytes.indexOf('\r\n'),
  localeCompare: (n) => words[n & 63].localeCompare(words[(n + 1) & 63]),
  isDeepStrictEqual: () => isDeepStrictEqual(one, other),
  'randomBytes(16)': () => randomBytes(16),
  'randomBytes(65536)': () => randomBytes(65536),
  'Writable.write': () => sink.write(chunk),
  'PassThrough.write': () => through.write('some text'),
  'new URL': (n) => new URL(`https://example.com/items/${n}?page=2#top`).pathname,
};

async function nanosOf(operation, millis) {
  const began = performance.now();
  let calls = 0;
  do {
    for (const end = calls + 200; calls < end; calls++) globalThis.kept = operation(calls);
    await new Promise(setImmediate);
  } while (performance.now() - began < millis);
  return (1e6 * (performance.now() - began)) / calls;
}

async function main(seconds, ...names) {
  for (const name of names.length > 0 ? names : Object.keys(operations)) {
    await nanosOf(operations[name], seconds * 900);
    console.log(`${name}\t${await nanosOf(operations[name], seconds * 100)}`);
  }
}

main(...process.argv.slice(2));
