// A cache keeps the value, and not the promise of it, so a slow load is begun twice.
const assert = require('node:assert');
const fs = require('node:fs/promises');

let cached;
let loads = 0;

async function load() {
  loads++;
  return fs.readFile(__filename); // RACE
}

async function get() {
  if (process.argv[2] === 'fixed') return (cached ??= load());
  cached ??= await load(); // RACE
}

get();
setTimeout(() => get(), 80); // RACE
process.on('exit', () => assert.equal(loads, 1));
