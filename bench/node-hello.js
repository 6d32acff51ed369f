'use strict';

// Hello, World! on Node's own HTTP server.
const http = require('node:http');

const body = 'Hello, World!';
const headers = { 'Content-Type': 'text/plain', 'Content-Length': Buffer.byteLength(body) };

http
  .createServer((_request, response) => response.writeHead(200, headers).end(body))
  .listen(Number(process.argv[2]), '127.0.0.1');
