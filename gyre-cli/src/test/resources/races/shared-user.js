// A variable of the module holds the current user across an await.
const assert = require('node:assert');
const fs = require('node:fs/promises');

let current;

async function handle(user) {
  current = user;
  await fs.access(__filename); // RACE
  assert.equal(process.argv[2] === 'fixed' ? user : current, user);
}

handle('ada');
setTimeout(() => handle('grace'), 40); // RACE
