const { fork } = require('child_process');
const dgram = require('dgram');
const { once } = require('events');
const net = require('net');

const host = '127.0.0.1';
const ask = async (port) => `${await net.connect(port, host).toArray()}`;

async function parent() {
  const child = fork(__filename, { serialization: 'advanced', silent: true });
  console.log(child.stdout instanceof net.Socket);
  child.stderr.pipe(process.stderr);
  child.send(new Map([[1n, new Uint8Array(200_000)]]));
  const [echo] = await once(child, 'message');
  console.log(echo.get(1n).length);

  const server = net.createServer((socket) => child.send('socket', socket));
  await once(server.listen(0, host), 'listening');
  const { port } = server.address();
  const replies = Promise.all([ask(port), ask(port)]);
  await once(child, 'message');
  console.log(await new Promise((done) => server.getConnections((_, count) => done(count))));
  child.send('end');
  await once(server.close(), 'close');
  console.log(await replies);

  await once(server.listen(0, host), 'listening');
  child.send('server', server);
  await once(child, 'message');
  const moved = server.address().port;
  server.close();
  console.log(await ask(moved));

  const udp = dgram.createSocket('udp4');
  await once(udp.bind(0, host), 'listening');
  child.send('udp', udp);
  console.log((await once(child, 'message'))[0] === udp.address().port);
  udp.close();
  child.disconnect();
  console.log(await once(child, 'exit'));
}

function child() {
  const held = [];
  process.on('message', (message, handle) => {
    if (message === 'socket') {
      if (held.push(handle) === 2) process.send('two');
    } else if (message === 'end') {
      for (const socket of held) socket.end('from the child');
    } else if (message === 'server') {
      handle.unref().on('connection', (socket) => socket.end('accepted by the child'));
      process.send('listening');
    } else if (message === 'udp') {
      process.send(handle.unref().address().port);
    } else {
      process.send(message);
    }
  });
}

if (process.send) child();
else parent();
