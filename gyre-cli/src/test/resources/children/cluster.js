const cluster = require('cluster');
const { once } = require('events');
const net = require('net');

const host = '127.0.0.1';

async function primary() {
  cluster.schedulingPolicy = cluster[process.argv[2]];
  const workers = [cluster.fork(), cluster.fork()];
  const places = await Promise.all(workers.map((worker) => once(worker, 'listening')));
  const [{ port }, second] = places.flat();
  console.log('one port', port === second.port);
  const ask = async () => `${await net.connect(port, host).toArray()}`;

  if (cluster.schedulingPolicy === cluster.SCHED_RR) {
    const ids = new Set();
    while (ids.size < 2) ids.add(await ask());
  }
  const exit = once(workers[0].disconnect(), 'exit');
  console.log(await exit, workers[0].exitedAfterDisconnect, 'then served by', await ask());
  await new Promise((done) => cluster.disconnect(done));
  console.log(await ask().catch((error) => error.code), cluster.workers);
}

if (cluster.isPrimary) primary();
else net.createServer((socket) => socket.end(`${cluster.worker.id}`)).listen(0, host);
