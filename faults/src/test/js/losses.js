// As Losses.java.
'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { pipeline } = require('node:stream/promises');
const { Worker } = require('node:worker_threads');

const codeOf = (failing) =>
  failing.then(
    () => 'no error',
    (error) => error.code,
  );

async function errorOfWrite(stream, data) {
  stream.write(data);
  const [error] = await once(stream, 'error');
  return error.code;
}

async function main() {
  const whole = fs.promises.writeFile('/dev/full', 'text');
  console.error(`full disk, whole file: ${await codeOf(whole)}`);
  const copy = pipeline(fs.createReadStream('/dev/zero'), fs.createWriteStream('/dev/full'));
  console.error(`full disk, stream: ${await codeOf(copy)}`);
  await process.stdin.toArray();
  console.error(`closed output: ${await errorOfWrite(process.stdout, 'text')}`);

  const child = spawn('sleep', ['100']);
  const unread = new Promise((resolve) => child.stdin.write(Buffer.alloc(1 << 20), resolve));
  child.stdin.on('error', () => {});
  child.kill('SIGKILL');
  console.error(`killed child: ${(await once(child, 'exit'))[1]}`);
  console.error(`its input: ${(await unread)?.code}`);

  const busy = "require('node:worker_threads').parentPort.postMessage(0); for (;;);";
  const worker = new Worker(busy, { eval: true });
  await once(worker, 'message');
  console.error(`killed worker: ${(await worker.terminate()) === 1 ? 'ended' : 'another code'}`);
}

main();
