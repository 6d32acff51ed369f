// A transferred FileHandle closes with the thread that has it, not with the one that opened it.
const fs = require('fs');
const { once } = require('events');
const { Worker } = require('worker_threads');

async function main() {
  const opener = new Worker(
    `const { parentPort, workerData } = require('worker_threads');
     require('fs').promises.open(workerData, 'w').then((h) => parentPort.postMessage(h, [h]));`,
    { eval: true, workerData: 'own' },
  );
  const [[handle]] = await Promise.all([once(opener, 'message'), once(opener, 'exit')]);
  const others = Array.from({ length: 40 }, (_, i) => fs.openSync(`other${i}`, 'w'));
  await handle.write('secret');
  console.log(fs.readFileSync('own', 'utf8'), others.some((fd) => fs.fstatSync(fd).size > 0));

  const { fd } = handle;
  const keeper = new Worker(`require('worker_threads').workerData`, { eval: true, workerData: handle, transferList: [handle] });
  await once(keeper, 'exit');
  fs.fstat(fd, (error) => console.log(error.code));
}

main();
