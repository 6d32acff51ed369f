// A socket that is sent after one small read takes all its other bytes along.
const { fork } = require('child_process');
const net = require('net');

if (process.send) {
  process.once('message', (count, socket) => {
    socket.on('data', (chunk) => (count += chunk.length));
    socket.on('end', () => {
      console.log(count);
      process.disconnect();
    });
  });
} else {
  const server = net.createServer((socket) => {socket.end(Buffer.alloc(1e6)); server.close();});
  server.listen(0, '127.0.0.1', () => {
    function callback(count) {
      setImmediate(() => fork(__filename).send(count, socket));
      return false;
    }
    const onread = { buffer: Buffer.alloc(100), callback };
    const socket = net.connect({ port: server.address().port, host: '127.0.0.1', onread });
  });
}
