// Counts two visits in a file, and loses one now and then: bin/gyre --explore=50 examples/visits.js
// With the argument "fixed", each visit waits for the one before.
'use strict';

const fs = require('node:fs/promises');
const { setTimeout } = require('node:timers/promises');

const file = `${process.env.TMPDIR ?? '/tmp'}/visits-${process.pid}.txt`;

async function visit() {
  const count = Number(await fs.readFile(file, 'utf8'));
  await fs.writeFile(file, String(count + 1));
}

let last = Promise.resolve();
const visitInTurn = () => (last = last.then(visit));

async function main(count) {
  await fs.writeFile(file, '0');
  await Promise.all([count(), setTimeout(50).then(count)]);
  console.log('visits:', await fs.readFile(file, 'utf8'));
  await fs.unlink(file);
}

main(process.argv[2] === 'fixed' ? visitInTurn : visit);
