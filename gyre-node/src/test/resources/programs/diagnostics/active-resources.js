'use strict';

const fs = require('fs');
const net = require('net');

// Node's standard streams are handles, when they are pipes.
const show = (label) => {
  const names = process.getActiveResourcesInfo().filter((name) => name !== 'PipeWrap');
  console.log(label, names.sort().join(' '));
};

show('nothing:');
const timeout = setTimeout(() => {}, 60_000);
const interval = setInterval(() => {}, 60_000);
setTimeout(() => {}, 60_000).unref();
setImmediate(() => {});
fs.stat('.', () => {
  clearTimeout(timeout);
  clearInterval(interval);
  setImmediate(serve);
});
show('scheduled:');

function serve() {
  const server = net.createServer((socket) => {
    socket.once('data', () => {
      show('connected:');
      socket.end();
      server.close();
    });
  });
  server.listen(0, '127.0.0.1', () => {
    net.connect(server.address().port, '127.0.0.1').resume().write('hello');
  });
}
