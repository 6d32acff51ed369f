// A child keeps a stream that it was given, even if the parent destroys its own.
const { spawn } = require('child_process');
const { once } = require('events');
const net = require('net');
const { text } = require('stream/consumers');

async function main() {
  const reader = spawn('/bin/cat');
  const writer = spawn('/bin/cat', { stdio: ['pipe', reader.stdin, 'ignore'] });
  reader.stdin.destroy();
  writer.stdin.end('written');
  console.log(await text(reader.stdout));

  const source = spawn('/bin/cat');
  const filter = spawn('/bin/cat', { stdio: [source.stdout, 'pipe', 'ignore'] });
  source.stdout.destroy();
  source.stdin.end('filtered');
  console.log(await text(filter.stdout));

  const server = net.createServer({ pauseOnConnect: true }, (socket) => {
    spawn('/bin/cat', { stdio: [socket, socket, 'ignore'] });
    socket.destroy();
    server.close();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  console.log((await text(net.connect(server.address().port, '127.0.0.1').end('x'.repeat(1e6)))).length);

  const sender = net.createServer((socket) => {socket.end(Buffer.alloc(1e6)); sender.close();});
  await once(sender.listen(0, '127.0.0.1'), 'listening');
  const { promise, resolve } = Promise.withResolvers();
  const onread = { buffer: Buffer.alloc(100), callback: (count) => Boolean(resolve(count)) };
  const socket = net.connect({ port: sender.address().port, host: '127.0.0.1', onread });
  const taken = await promise;
  const rest = spawn('/bin/cat', { stdio: [socket, 'pipe', 'ignore'] });
  socket.destroy();
  console.log(taken + (await text(rest.stdout)).length);
}

main();
