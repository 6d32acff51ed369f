// Each fault of gyre:sim, with what a program then sees.
const assert = require('node:assert'),
  fs = require('node:fs/promises'),
  net = require('node:net');
const { once } = require('node:events');
const sim = require('gyre:sim');
async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
(async () => {
  const full = sim.failDisk('write', 'ENOSPC');
  await assert.rejects(fs.writeFile('data', 'x'), { code: 'ENOSPC' });
  full.close();
  await fs.writeFile('data', 'x');
  sim.workTime(700);
  assert((await timed(() => fs.stat('data'))) >= 700);
  const server = net.createServer((socket) => socket.on('error', () => {}).pipe(socket)).listen(80);
  const client = net.connect(80, '127.0.0.1');
  await once(client, 'connect');
  const echo = () => (client.write('x'), once(client, 'data'));
  sim.latency(300);
  assert((await timed(echo)) >= 600);
  sim.partition(80);
  setTimeout(() => sim.heal(80), 9000);
  assert((await timed(echo)) >= 9000);
  sim.reset(80);
  await assert.rejects(echo(), { code: 'ECONNRESET' });
  server.close();
  assert.throws(() => sim.failDisk('write', 'EWHAT'), /no error code 'EWHAT'/);
  console.log('checked');
})();
