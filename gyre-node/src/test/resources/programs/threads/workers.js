const { once } = require('events');
const fs = require('fs');
const { text } = require('stream/consumers');
const threads = require('worker_threads');

const { Worker, SHARE_ENV, parentPort, workerData } = threads;

const ROLES = {
  async facts() {
    const { threadName, isMainThread } = threads;
    process.env.FROM_WORKER = 'seen';
    console.log(await text(process.stdin), process.argv.slice(2), process.execArgv);
    parentPort.postMessage([threadName, isMainThread, threads.getEnvironmentData('key')]);
    const [{ file, stream }] = await once(parentPort, 'message');
    parentPort.postMessage([process.env.LATER, await file.readFile('utf8'), await text(stream)]);
    await file.close();
    try {
      process.chdir('/');
    } catch ({ code }) {
      parentPort.postMessage(code);
    }
    process.on('exit', () => console.log('written at exit'));
    process.exit(3);
  },
  fail() {
    class Custom extends RangeError {
      get name() {
        return 'Custom';
      }
    }
    parentPort.postMessage('sent before the error');
    throw Object.assign(new Custom('no', { cause: new TypeError('why') }), { code: 'E_NO', f() {} });
  },
  count() {
    for (let i = 0; i < 1000; i++) Atomics.add(workerData.cells, 0, 1);
    Atomics.store(workerData.cells, 1, 1);
    Atomics.notify(workerData.cells, 1);
    Atomics.wait(workerData.cells, 2, 0);
    parentPort.postMessage(Atomics.load(workerData.cells, 2));
  },
};

const start = (role, options, cells) =>
  new Worker(__filename, { workerData: { role, cells }, ...options });

/** Unlike `once`, it does not reject on 'error'. */
const exitOf = (worker) => new Promise((resolve) => worker.on('exit', resolve));

async function facts() {
  threads.setEnvironmentData('key', new Map([[1, 2]]));
  const options = { name: 'w', argv: [1], execArgv: ['--no-warnings'], env: SHARE_ENV };
  const worker = start('facts', { ...options, stdin: true, stdout: true });
  const [output, exit] = [text(worker.stdout), exitOf(worker)];
  worker.stdin.write('from ');
  worker.stdin.end('stdin');
  console.log(await once(worker, 'message'), process.env.FROM_WORKER);
  process.env.LATER = 'later';
  const path = `${fs.mkdtempSync('threads-')}/a.txt`;
  fs.writeFileSync(path, 'in a file');
  const [file, stream] = [await fs.promises.open(path), ReadableStream.from(['in a ', 'stream'])];
  fs.rmSync(require('path').dirname(path), { recursive: true });
  worker.on('message', console.log).postMessage({ file, stream }, [file, stream]);
  console.log(await exit, file.fd, worker.threadId, await output);
}

async function failure() {
  const worker = start('fail');
  const seen = [];
  worker.on('message', (message) => seen.push(message));
  worker.on('error', (error) => {
    console.log(error instanceof RangeError, `${error}`, error.code, `${error.cause}`);
  });
  console.log(await exitOf(worker), seen);
}

async function sharedMemory() {
  const cells = new Int32Array(new SharedArrayBuffer(12));
  const woken = Atomics.waitAsync(cells, 1, 0).value;
  const worker = start('count', {}, cells);
  for (let i = 0; i < 1000; i++) Atomics.add(cells, 0, 1);
  console.log(await woken, cells[0], Atomics.wait(cells, 0, 0), Atomics.wait(cells, 2, 0, 1));
  Atomics.store(cells, 2, 7);
  Atomics.notify(cells, 2);
  console.log(await once(worker, 'message'));
}

async function termination() {
  const cells = new Int32Array(new SharedArrayBuffer(4));
  for (const stuck of ['for (;;);', 'Atomics.wait(cells, 0, 0);', 'for (;;) await 0;']) {
    const source = `import { parentPort, workerData as cells } from 'node:worker_threads';
      try { parentPort.postMessage(0); ${stuck} } catch { cells[0] = 1; } finally { cells[0] = 2; }`;
    const url = new URL(`data:text/javascript,${encodeURIComponent(source)}`);
    const worker = new Worker(url, { workerData: cells });
    await once(worker, 'message');
    console.log(await worker.terminate(), cells[0], Atomics.notify(cells, 0));
  }
  new Worker('setInterval(() => {}, 1000)', { eval: true }).unref();
}

if (threads.isMainThread) facts().then(failure).then(sharedMemory).then(termination);
else ROLES[workerData.role]();
