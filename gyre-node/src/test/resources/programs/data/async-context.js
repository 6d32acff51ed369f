const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const fs = require('node:fs');

const storage = new AsyncLocalStorage();
const seen = [];
const note = (where) => () => seen.push(`${where}:${storage.getStore()}`);

for (const request of ['a', 'b']) {
  storage.run(request, async () => {
    process.nextTick(note('tick'));
    queueMicrotask(note('job'));
    setTimeout(note('timer'));
    fs.stat('.', note('file'));
    storage.exit(() => setImmediate(note('outside')));
    process.once('beforeExit', AsyncResource.bind(note('bound')));
    await null;
    note('await')();
  });
}
setImmediate(() => storage.enterWith('leak'));
setImmediate(note('after'));
process.on('exit', () => console.log(seen.sort().join(' ')));
