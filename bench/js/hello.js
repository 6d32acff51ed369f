// Hello, World! on Node's own HTTP server. The argument is the port.
'use strict';

const http = require('node:http');

const body = 'Hello, World!';
const headers = {
  'Content-Type': 'text/plain; charset=utf-8',
  'Content-Length': Buffer.byteLength(body),
};

http
  .createServer({ keepAliveTimeout: 600_000 }, (_request, response) =>
    response.writeHead(200, headers).end(body),
  )
  .listen(Number(process.argv[2]), '127.0.0.1');
