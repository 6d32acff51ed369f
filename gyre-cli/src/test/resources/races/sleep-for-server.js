// A client gives a server half a second to start, and does not wait for it.
const fs = require('node:fs/promises');
const net = require('node:net');

const server = net.createServer((socket) => socket.end());

async function start() {
  await fs.stat(__filename); // RACE
  server.listen(8080);
}

const connect = () => net.connect(8080).on('close', () => server.close()).resume(); // RACE

start();
if (process.argv[2] === 'fixed') server.on('listening', connect);
else setTimeout(connect, 500);
