// Neither a client that never reads nor a handler that never reads makes a server take more in.
'use strict';
const { once } = require('events');
const http = require('http');
const { Duplex } = require('stream');

/** A peer that has `pieces` to send, and takes nothing until it is told to. */
function connect(server, pieces) {
  const peer = { unsent: pieces, received: 0, reads: false, blocked: undefined };
  const socket = new Duplex({
    read() {
      setImmediate(() => pieces.length > 0 && this.push(pieces.shift()));
    },
    write(chunk, encoding, done) {
      peer.received += chunk.length;
      if (peer.reads) done();
      else peer.blocked = done;
    },
  });
  server.emit('connection', socket);
  return peer;
}

async function turns(count) {
  while (count-- > 0) await new Promise(setImmediate);
}

async function main() {
  const body = Buffer.alloc(100_000);
  let handled = 0;
  const server = http.createServer((req, res) => {
    if (req.method === 'PUT') return server.emit('upload', req, res);
    res.end(body, () => req.url === '/last' && server.emit('done'));
    handled++;
  });
  const request = (path) => `GET ${path} HTTP/1.1\r\nHost: a\r\nX: ${'x'.repeat(8000)}\r\n\r\n`;
  const flooder = connect(server, [...Array(99).fill(request('/')), request('/last')]);
  await turns(300);
  console.log('held back:', handled < 10, flooder.unsent.length > 50);
  flooder.reads = true;
  flooder.blocked();
  await once(server, 'done');
  console.log('then all answered:', handled, flooder.received > 100 * body.length);

  const put = `PUT / HTTP/1.1\r\nHost: a\r\nContent-Length: ${100 * body.length}\r\n\r\n`;
  const uploader = connect(server, [put, ...Array(100).fill(body)]);
  const [upload] = await once(server, 'upload');
  await turns(300);
  console.log('upload held back:', uploader.unsent.length > 90);
  console.log('then all read:', Buffer.concat(await upload.toArray()).length);
}
main();
