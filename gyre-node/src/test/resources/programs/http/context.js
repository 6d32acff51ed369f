// Requests that share a socket do not share their asynchronous context, and each is published.
'use strict';
const { AsyncLocalStorage } = require('async_hooks');
const diagnostics = require('diagnostics_channel');
const http = require('http');

const storage = new AsyncLocalStorage();
const published = [];
for (const name of `client.request.created client.request.start client.response.finish
  server.request.start server.response.created server.response.finish`.split(/\s+/)) {
  diagnostics.subscribe(`http.${name}`, (data) => published.push(`${name} ${Object.keys(data)}`));
}

const server = http.createServer((req, res) => {
  console.log('handler starts with', storage.getStore());
  storage.enterWith(`handler of ${req.url}`);
  req.resume();
  setImmediate(() => res.end(storage.getStore()));
});

server.listen(0, '127.0.0.1', () => {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  for (const path of ['/a', '/b', '/c']) {
    storage.run(`caller of ${path}`, () => {
      const request = http.get({ agent, path, ...server.address(), host: '127.0.0.1' });
      request.on('socket', () => console.log('socket for', storage.getStore()));
      request.on('response', (res) => {
        res.on('data', (data) => console.log(`${storage.getStore()} hears ${data}`));
        if (path === '/c') res.on('end', () => server.close());
      });
    });
  }
});
process.on('exit', () => console.log(published.length, [...new Set(published)].sort()));
