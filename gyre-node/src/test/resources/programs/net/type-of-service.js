const net = require('node:net');

const server = net.createServer((socket) => socket.pipe(socket));
server.listen(0, '127.0.0.1', () => {
  const client = net.connect({ ...server.address(), host: '127.0.0.1', typeOfService: 0x20 }, () => {
    console.log(client.getTypeOfService(), client.setTypeOfService(0x10).getTypeOfService());
    client.end('echoed');
    server.close();
  });
  client.on('data', (chunk) => console.log(`${chunk}`));
});

console.log(new net.Socket().getTypeOfService());
for (const value of [-1, 256, 1.5, 'high']) {
  try {
    new net.Socket().setTypeOfService(value);
  } catch (error) {
    console.log(error.code);
  }
}
