// An echo server and its client on one loop. Echo.java is the same in Java.
const net = require('net');

const server = net.createServer((socket) => socket.pipe(socket));
server.listen(0, '127.0.0.1', async () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.end('Hello, loop!\n');
  for await (const data of client) process.stdout.write(data);
  server.close();
});
