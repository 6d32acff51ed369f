// Addresses, events and errors of sockets, one scenario after another.
const dns = require('dns'), net = require('net');
const { once } = require('events');
const serve = async (options, onConnection) => {
  const server = net.createServer(options, onConnection).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return [server, server.address().port];
};
const closed = (socket) => new Promise((resolve) => socket.on('close', resolve));
const attempt = (action) => { try { action(); } catch (error) { console.log(error.name, error.code); } };

(async () => {
  let [server, port] = await serve({}, (socket) => socket.pipe(socket));
  let client = net.connect(port, '127.0.0.1');
  console.log(client.readyState, client.pending, client.connecting, client.address());
  for (const event of ['connect', 'ready', 'finish', 'end', 'close']) client.on(event, () => console.log(event, client.readyState));
  client.on('connect', () => console.log(client.remoteAddress, client.remoteFamily, client.remotePort === port, client.localAddress));
  client.write('early ');
  client.setEncoding('utf8').setNoDelay().setKeepAlive(true, 5000).end('bird é');
  let text = '';
  client.on('data', (data) => { text += data; });
  await closed(client);
  console.log(text, client.bytesRead, client.bytesWritten);

  client.removeAllListeners().connect(port, '127.0.0.1', () => client.end('again')).on('data', console.log);
  await closed(client);
  await new Promise((resolve) => server.close(resolve));
  console.log(server.listening, server.address());
  await new Promise((resolve) => server.close((error) => resolve(console.log(error.code))));

  [server, port] = await serve({}, (socket) => socket.once('data', () => socket.resetAndDestroy()));
  client = net.connect({ port, host: 'localhost', family: 4 }).on('error', (error) => console.log(error.message, error.syscall));
  client.write('x');
  console.log('had error', await closed(client));

  client = net.connect(port, '127.0.0.1');
  client.write('never', (error) => console.log(error.code));
  console.log('had error', await closed(client.destroy()));

  client = net.connect({ port, host: '127.0.0.1', timeout: 20 }).on('timeout', () => { console.log('timeout'); client.end(); });
  await closed(client);
  const [error] = await once(net.createServer().listen(port, '127.0.0.1'), 'error');
  console.log(error.message.replace(port, 'PORT'), error.address, error.port === port);
  attempt(() => server.listen(0));
  server.maxConnections = 0;
  client = net.connect(port, '127.0.0.1');
  console.log('drop', (await once(server, 'drop'))[0].remoteAddress);
  await closed(client);
  server.close();

  attempt(() => net.connect(65536));
  attempt(() => net.createServer().listen(-1));
  attempt(() => dns.lookup(1, () => {}));
  attempt(() => dns.lookup('localhost', { family: 5 }, () => {}));
  console.log(['1.2.3.4', '1.2.3', '01.2.3.4', '256.1.1.1', '::', '::ffff:1.2.3.4', 'fe80::1%none', '[::1]', 'a', ''].map(net.isIP).join());
  console.log(await dns.promises.lookup('localhost', 4), await dns.promises.lookup('::1', { all: true }));
  await dns.promises.lookup('no..name').catch((error) => console.log(error.message, error.hostname));
})();
