// An interval starts the next round while a slow one is still at work, and mail goes out twice.
const fs = require('node:fs/promises');

let outbox = ['welcome'];
let isBusy = false;
let rounds = 0;

async function flush() {
  if (isBusy && process.argv[2] === 'fixed') return;
  isBusy = true;
  for (const mail of outbox) {
    await fs.stat(__filename); // RACE
    console.log('sent', mail);
  }
  outbox = [];
  isBusy = false;
}

const timer = setInterval(() => (++rounds > 3 ? clearInterval(timer) : flush()), 200); // RACE
