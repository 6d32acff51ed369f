// The module loads in parts. Whichever is used first, the streams that come of it are the same.
const { Worker } = require('worker_threads');
const { once } = require('events');

const FIRST_USES = [
  "new (require('stream').Transform)()",
  "new (require('stream').PassThrough)()",
  "require('stream').compose(async function* (source) { yield* source; })",
  "require('stream').pipeline([], async function* (source) { yield* source; }, () => {})",
  "require('stream').duplexPair()[0]",
  "new (require('_stream_duplex'))()",
];
const describe = (stream) => [stream.readableHighWaterMark, typeof stream.toArray, typeof stream[Symbol.asyncDispose]];

(async () => {
  for (const use of FIRST_USES) {
    const code = `require('worker_threads').parentPort.postMessage((${describe})(${use}))`;
    const worker = new Worker(code, { eval: true });
    const [[description]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
    console.log(use, description);
  }
})();
