// What a server puts on the wire, for good requests and bad ones.
'use strict';
const { once } = require('events');
const http = require('http');
const net = require('net');

const codeOf = (action) => {
  try {
    action();
  } catch (error) {
    return error.code;
  }
};

const routes = {
  '/text': (req, res) => res.end('héllo'),
  '/chunks': (req, res) => {
    res.setHeader('Trailer', 'X-Sum').appendHeader('X-A', '1').appendHeader('x-a', ['2', 3]);
    res.write('6869', 'hex');
    res.write('');
    res.write(new Uint8Array([33]));
    res.addTrailers({ 'X-Sum': 'é' });
    res.end('.');
  },
  '/late': (req, res) => setImmediate(() => res.writeHead(201, 'Made', ['A', 'b']).end('late')),
  '/empty': (req, res) => res.writeHead(204).end('dropped'),
  '/hints': (req, res) => {
    res.writeEarlyHints({ link: ['</a>; rel=preload', '</b>'], 'x-id': '7' });
    res.end();
  },
  '/echo': async (req, res) => {
    const body = Buffer.concat(await req.toArray()).toString();
    const { headers, headersDistinct, trailers, httpVersion } = req;
    res.end(JSON.stringify([httpVersion, headers, headersDistinct.age, body, trailers]));
  },
  '/misuse': (req, res) => {
    const codes = [
      () => res.setHeader('a b', 'c'),
      () => res.setHeader('a', 'b\r\nc: d'),
      () => res.writeHead(200, { a: ['b', 'c\n'] }),
      () => res.writeHead(1000),
      () => res.write(5),
      () => req.socket.setEncoding('utf8'),
      () => (res.strictContentLength = true) && res.writeHead(200, { 'Content-Length': 2 }).write('abc'),
      () => res.setHeader('a', 'b'),
    ].map(codeOf);
    console.log(codes.join());
    res.strictContentLength = false;
    res.end('ok');
  },
};

async function listen(options) {
  const server = http.createServer(options, (req, res) => {
    res.sendDate = false;
    (routes[req.url] ?? (() => res.end(req.url)))(req, res);
  });
  server.httpAllowHalfOpen = true;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function talk(server, label, request, ends = true) {
  const socket = net.connect(server.address().port, '127.0.0.1');
  socket[ends ? 'end' : 'write'](request, 'latin1');
  const reply = Buffer.concat(await socket.toArray()).toString('latin1');
  console.log(`${label}: ${reply.replace(/Date: .*\r\n/g, '').replaceAll('\r\n', '|')}`);
}

const head = (line, ...fields) => [`${line} HTTP/1.1`, 'Host: a', ...fields, '', ''].join('\r\n');
const CHUNKED = 'Transfer-Encoding: chunked';

async function main() {
  const server = await listen({ maxHeaderSize: 400 });
  server.on('connection', (socket) => socket.on('error', (error) => console.log(error.code)));
  server.on('upgrade', (req, socket, rest) => socket.end(`${req.headers.upgrade} ${rest}`));
  const repeated = ['Age: 1', 'age: 2', 'Cookie: a', 'Cookie: b', 'Set-Cookie: c', 'X: 1', 'x: 2'];
  for (const [label, request] of Object.entries({
    pipelined: head('GET /late') + head('HEAD /text') + head('GET /empty') + head('GET /text'),
    chunks: head('GET /chunks'),
    hints: head('GET /hints'),
    misuse: head('GET /misuse'),
    fields: `${head('POST /echo', ...repeated, CHUNKED)}2;x=y\r\nab\r\n1\r\nc\r\n0\r\nT: 1\r\n\r\n`,
    old: 'GET /late HTTP/1.0\r\nConnection: keep-alive\r\n\r\n',
    'high bytes': head('GET /\xc3\xa9'),
    continue: `${head('PUT /text', 'Expect: 100-continue', 'Content-Length: 1')}x`,
    expectation: head('GET /text', 'Expect: more'),
    upgrade: `${head('GET /', 'Connection: upgrade', 'Upgrade: chat')}first`,
    'no tunnel': head('CONNECT a:1'),
    'no host': 'GET / HTTP/1.1\r\n\r\n',
    'two lengths': head('POST /', 'Content-Length: 1', CHUNKED),
    'too large': head('GET /', `X: ${'x'.repeat(400)}`),
    'bare LF': 'GET / HTTP/1.1\r\nHost: a\n\r\n',
    'cut short': 'GET / HT',
  })) {
    await talk(server, label, request);
  }
  server.maxRequestsPerSocket = 2;
  await talk(server, 'limited', head('GET /1') + head('GET /2') + head('GET /3'));
  server.close();

  const lenient = await listen({ insecureHTTPParser: true });
  await talk(lenient, 'lenient', `POST /echo HTTP/1.1\nHost: a\x08b\n${CHUNKED}\n\n1\r\nx\r\n0\r\n\r\n`);
  lenient.close();

  const hasty = await listen({ headersTimeout: 1, connectionsCheckingInterval: 5 });
  await talk(hasty, 'silent', '', false);
  hasty.close();

  const brief = await listen({ keepAliveTimeout: 1, keepAliveTimeoutBuffer: 1 });
  await talk(brief, 'idle', head('GET /text'), false);
  brief.close();
}
main();
