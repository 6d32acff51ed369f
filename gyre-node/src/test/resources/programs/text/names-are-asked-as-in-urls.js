// A resolver asks for an international name in the form that a URL gives it.
const dgram = require('dgram');
const { Resolver } = require('dns/promises');

const server = dgram.createSocket('udp4');
server.on('message', (query, client) => {
  const labels = [];
  for (let at = 12; query[at] > 0; at += query[at] + 1) {
    labels.push(query.toString('latin1', at + 1, at + 1 + query[at]));
  }
  console.log(labels.join('.').toLowerCase());
  // The same message, as an answer that says that there is no such name.
  query.writeUInt16BE(0x8183, 2);
  server.send(query, client.port, client.address);
});

server.bind(0, '127.0.0.1', async () => {
  const resolver = new Resolver();
  resolver.setServers([`127.0.0.1:${server.address().port}`]);
  for (const name of ['faß.example', 'βόλος.example', 'Bücher。example', '_a.😀.example']) {
    await resolver.resolve4(name).catch((error) => console.log(error.code, error.hostname));
  }
  server.close();
});
