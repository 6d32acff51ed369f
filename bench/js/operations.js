// Node's side of Operations.java, which describes the work and the protocol.
'use strict';

const fs = require('node:fs');

const chainOf = (schedule) => (count) =>
  new Promise((done) => {
    const step = () => (count-- > 0 ? schedule(step) : done());
    step();
  });

const nothing = () => {};

const WORK = {
  immediates: chainOf(setImmediate),
  ticks: chainOf(process.nextTick),
  stat: chainOf((step) => fs.stat('/', step)),
  async jobs(count) {
    while (count-- > 0) await null;
  },
  timers(count, batch) {
    const armed = new Array(batch);
    for (let done = 0; done < count; done += batch) {
      for (let i = 0; i < batch; i++) armed[i] = setTimeout(nothing, 60_000 + ((i * 7919) % 1000));
      for (let i = 0; i < batch; i++) clearTimeout(armed[i]);
      armed.fill(null);
    }
  },
};

async function main() {
  require('node:net').createServer().listen(0, '127.0.0.1').unref();
  for await (const line of require('node:readline').createInterface(process.stdin)) {
    const [name, count, batch] = line.split(' ');
    const start = process.hrtime.bigint();
    await WORK[name](Number(count), Number(batch));
    console.log(`${process.hrtime.bigint() - start}`);
  }
}

main();
