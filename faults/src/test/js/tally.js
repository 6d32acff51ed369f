// As Tally.java.
'use strict';

const net = require('node:net');

const BYTES = Buffer.alloc(3 << 20);
const closes = [];
const writes = [];
let errors = 0;

function write(socket, size) {
  const index = writes.push(0) - 1;
  socket.write(BYTES.subarray(0, size), (error) => {
    writes[index]++;
    if (error) errors++;
  });
}

const server = net.createServer((socket) => {
  const index = closes.push(0) - 1;
  socket.on('error', () => {}).on('close', () => closes[index]++);
  socket.on('data', () => {
    for (const size of [1, 20_000, index % 8 ? 100 : BYTES.length, 70_000]) write(socket, size);
  });
  if (closes.length === Number(process.argv[2])) server.close();
});
server.listen(0, '127.0.0.1', () => console.log(`${server.address().port}`));

function print(what, counts) {
  const once = counts.filter((count) => count === 1).length;
  console.log(`${what} once ${once}, otherwise ${counts.length - once}`);
}

process.on('exit', () => {
  print('closed', closes);
  print('called back', writes);
  console.log(`with an error ${errors}`);
});
