// Only a true close_notify is an end, and a side that may still answer can.
const { once } = require('events');
const fs = require('fs');
const net = require('net');
const tls = require('tls');

const read = (name) => fs.readFileSync(`${__dirname}/keys/${name}`);
const FORGED_ALERT = Buffer.concat([Buffer.from([21, 3, 3, 0, 26]), Buffer.alloc(26)]);

/** Both ends of a connection, and the plain sockets that carry it. */
async function connect(maxVersion, allowHalfOpen = false) {
  const listener = net.createServer({ allowHalfOpen }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const toServer = net.connect({ port: listener.address().port, host: '127.0.0.1', allowHalfOpen });
  const [[toClient]] = await Promise.all([once(listener, 'connection'), once(toServer, 'connect')]);
  listener.close();
  const own = { key: read('a.test.key'), cert: read('a.test.pem'), maxVersion };
  const acceptor = tls.createServer(own);
  acceptor.emit('connection', toClient);
  const client = tls.connect({ socket: toServer, ca: read('ca.pem'), servername: 'a.test' });
  const [[server]] = await Promise.all([once(acceptor, 'secureConnection'), once(client, 'secureConnect')]);
  const inject = (socket) => (bytes) => socket.write(bytes);
  return { client, server, sendTo: { client: inject(toClient), server: inject(toServer) } };
}

function heard(socket) {
  const events = [];
  socket.on('data', (data) => events.push(`${data}`));
  socket.on('end', () => events.push('end'));
  socket.on('error', () => {
    events.push('error');
    socket.destroy();
  });
  return new Promise((resolve) => socket.on('close', () => resolve(events)));
}

(async () => {
  for (const version of ['TLSv1.2', 'TLSv1.3']) {
    for (const [side, peer] of [['client', 'server'], ['server', 'client']]) {
      let ends = await connect(version);
      ends[peer].on('error', () => {}).write('half');
      ends[side].once('data', () => ends.sendTo[side](FORGED_ALERT));
      console.log(version, side, 'is sent a forged alert:', await heard(ends[side]));
      ends[peer].destroy();

      ends = await connect(version, true);
      ends[side].on('end', () => setImmediate(() => ends[side].end('answer')));
      ends[peer].end('question');
      console.log(version, side, 'is half-open:', ...(await Promise.all([ends[side], ends[peer]].map(heard))));
    }
    const { client, server } = await connect(version);
    server.on('end', () => server.end('last word'));
    client.end('question');
    console.log(version, 'at the end:', ...(await Promise.all([server, client].map(heard))));
  }
})();
