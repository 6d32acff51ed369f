// With trackUnmanagedFds: false, which pino's transport sets, a bare descriptor outlives its worker.
const fs = require('fs');
const { once } = require('events');
const { Worker } = require('worker_threads');

function stateOf(fd) {
  try {
    return fs.fstatSync(fd).isFile() ? 'open' : 'reused';
  } catch (error) {
    return error.code;
  }
}

async function main() {
  for (const trackUnmanagedFds of [false, true]) {
    const worker = new Worker(
      `const fs = require('fs');
       fs.promises.open('handle', 'w').then((handle) => {
         globalThis.kept = handle;
         require('worker_threads').parentPort.postMessage([fs.openSync('bare', 'w'), handle.fd]);
       });`,
      { eval: true, trackUnmanagedFds },
    );
    const [[fds]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
    console.log(trackUnmanagedFds, fds.map((fd) => stateOf(fd) === 'open'));
  }
}

main();
