// Two saves of one file are not awaited, so the older can land last.
const fs = require('node:fs/promises');
const { readFileSync } = require('node:fs');

async function save(version) {
  await fs.writeFile(`draft.${version}`, version);
  await fs.rename(`draft.${version}`, 'draft'); // RACE
}

const first = save('old');
setTimeout(() => (process.argv[2] === 'fixed' ? first.then(() => save('new')) : save('new')), 120);
process.on('exit', () => console.log(readFileSync('draft', 'utf8')));
