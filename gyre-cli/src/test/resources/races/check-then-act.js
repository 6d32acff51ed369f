// Two jobs each make a folder if it is not there.
const fs = require('node:fs/promises');

async function ensureFolder() {
  if (process.argv[2] === 'fixed') return fs.mkdir('out', { recursive: true });
  const found = await fs.stat('out').catch(() => null); // RACE
  if (!found) await fs.mkdir('out'); // RACE
}

ensureFolder();
setTimeout(ensureFolder, 200);
