const { once } = require('events');
const fs = require('fs');
const net = require('net');

const host = '127.0.0.1';
const listening = async (server) => (await once(server, 'listening'), server);
const failure = async (emitter) => (await once(emitter, 'error'))[0];
const text = async (socket) => Buffer.concat(await socket.toArray()).toString();

async function unixSockets() {
  const server = await listening(net.createServer((socket) => socket.pipe(socket)).listen('a.sock'));
  console.log(server.address(), await text(net.connect('a.sock').end('écho')));
  console.log((await failure(net.createServer().listen('a.sock'))).message);
  await server[Symbol.asyncDispose]();
  console.log(fs.existsSync('a.sock'), (await failure(net.connect('a.sock'))).message);
}

function blockLists() {
  const list = new net.BlockList();
  list.addRange('10.0.0.5', '10.0.0.9');
  list.addRange('10.0.0.1', '10.0.0.6');
  list.addSubnet('8592:757c:efae:4e45::', 64, 'ipv6');
  list.addAddress(net.SocketAddress.parse('1.2.3.4:80'));
  console.log(list.rules, net.SocketAddress.parse('[1:0::1]:81'), net.SocketAddress.parse('a:1'));
  console.log(['10.0.0.0', '10.0.0.1', '10.0.0.9', '10.0.0.10', 'x'].map((ip) => list.check(ip)));
  const others = ['::ffff:102:304', '8592:757c:efae:4e45::f', '8592:757c:efae:4e46::'];
  console.log(others.map((ip) => list.check(ip, 'ipv6')));
}

async function severalAddresses() {
  const server = await listening(net.createServer((socket) => socket.end('hi')).listen(0, host));
  const { port } = server.address();
  const blockList = new net.BlockList();
  blockList.addAddress('127.0.0.3');
  function connect(...ips) {
    const found = ips.map((address) => ({ address, family: 4 }));
    const lookup = (name, options, done) => setImmediate(done, null, found);
    return net
      .connect({ host: 'several', port, lookup, blockList })
      .on('connectionAttempt', (ip) => console.log('trying', ip));
  }
  console.log(await text(connect('127.0.0.2', '127.0.0.3', host)));
  const { name, errors } = await failure(connect('127.0.0.2', '127.0.0.3'));
  console.log(name, ...errors.map(({ code }) => code));
  server.close();
}

async function ownBuffer() {
  const server = await listening(net.createServer((s) => s.end('abcdefg')).listen(0, host));
  function callback(count, buffer) {
    console.log(buffer.toString('latin1', 0, count));
    setImmediate(() => socket.resume());
    return false;
  }
  const onread = { buffer: Buffer.alloc(3), callback };
  const socket = net.connect({ host, port: server.address().port, onread });
  await once(socket, 'close');
  console.log(socket.bytesRead);
  server.close();
}

async function limits() {
  const server = await listening(net.createServer().listen(0, host));
  server.maxConnections = 1;
  const { port } = server.address();
  const first = net.connect({ host, port, localAddress: '127.0.0.2' });
  const [[accepted]] = await Promise.all([once(server, 'connection'), once(first, 'connect')]);
  net.connect(port, host).resume();
  console.log(accepted.remoteAddress, Object.keys((await once(server, 'drop'))[0]).sort());
  await once(first.setTimeout(1), 'timeout');
  first.resetAndDestroy();
  console.log((await failure(accepted)).message);
  server.close();
}

unixSockets().then(blockLists).then(severalAddresses).then(ownBuffer).then(limits);
