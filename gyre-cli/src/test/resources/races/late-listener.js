// A listener is added after an await, and the event may have passed by then.
const fs = require('node:fs/promises');
const { EventEmitter, once } = require('node:events');

const database = new EventEmitter();
setTimeout(() => database.emit('ready'), 250); // RACE

async function main() {
  const early = process.argv[2] === 'fixed' && once(database, 'ready');
  await fs.stat(__filename); // RACE
  await (early || once(database, 'ready'));
  console.log('started');
}

main();
