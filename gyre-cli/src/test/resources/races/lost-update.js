// Two deposits read the same balance.
const fs = require('node:fs/promises');
const { setTimeout: sleep } = require('node:timers/promises');

async function deposit(id, amount) {
  const balance = Number(await fs.readFile('balance', 'utf8')); // RACE
  await fs.writeFile(id, String(balance + amount));
  await fs.rename(id, 'balance'); // RACE
}

async function main(fixed) {
  await fs.writeFile('balance', '0');
  const first = deposit('first', 10);
  await sleep(100);
  if (fixed) await first;
  await Promise.all([first, deposit('second', 5)]);
  console.log(await fs.readFile('balance', 'utf8'));
}

main(process.argv[2] === 'fixed');
