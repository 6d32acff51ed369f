// The main thread reads a worker's report after a pause, and not after its exit.
const fs = require('node:fs');
const { Worker, isMainThread } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  const read = () => console.log(fs.existsSync('report')); // RACE
  if (process.argv[2] === 'fixed') worker.on('exit', read);
  else setTimeout(read, 300);
} else {
  fs.promises.mkdir('report'); // RACE
}
