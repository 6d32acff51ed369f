const dgram = require('dgram');
const { once } = require('events');

const host = '127.0.0.1';

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.code, error.message);
  }
}

async function main() {
  const server = dgram.createSocket('udp4', (message, { address, port }) => {
    server.send([message, '!'], port, address);
  });
  attempt(() => server.address());
  await once(server.bind(0, host), 'listening');
  attempt(() => server.bind());
  attempt(() => server.setMulticastTTL(256));
  attempt(() => server.getRecvBufferSize() > 0);
  const { port } = server.address();
  const [taken] = await once(dgram.createSocket('udp4').bind(port, host).unref(), 'error');
  console.log(taken.code, taken.syscall);

  const client = dgram.createSocket('udp4');
  client.send('abcdef', 1, 3, port, host, (error, size) => console.log('sent', error, size));
  const [reply, { family, size }] = await once(client, 'message');
  console.log(`${reply}`, family, size);
  const tooLong = await new Promise((done) => client.send(Buffer.alloc(70000), port, host, done));
  console.log(tooLong.code);

  await new Promise((done) => client.connect(port, host, done));
  attempt(() => client.send('x', 0, 1, port, host));
  client.send(new Uint16Array([0x6968]));
  console.log(`${(await once(client, 'message'))[0]}`, client.remoteAddress().port === port);
  await server[Symbol.asyncDispose]();
  client.send('nobody');
  console.log((await once(client, 'error'))[0].message);
  await once(client.close(), 'close');
  attempt(() => client.close());
}

main();
