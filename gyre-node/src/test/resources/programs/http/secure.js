// https: who is trusted, which requests share a socket, and upgrades over TLS.
'use strict';
const { hash } = require('crypto');
const { once } = require('events');
const https = require('https');
const tls = require('tls');

// Made for this test, for localhost and 127.0.0.1.
const key = `-----BEGIN PRIVATE KEY-----
MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQg3MhG2jtTFVIDYUiS
ivoaKGlZTzNLUVm0jmOYm+TRvLqhRANCAASAHBvYqYw2P/Syy/eLGVcoq8RT2MY8
i0DnRyQ66GVPaA1kcxFJp78qosF9P9qzIuSaCVF+RRXHJ5HxJnJOKQpS
-----END PRIVATE KEY-----`;
const cert = `-----BEGIN CERTIFICATE-----
MIIBaTCCAQ+gAwIBAgIUQMkqwGGAnYgBNFCkWrAdPCiU8G0wCgYIKoZIzj0EAwIw
FDESMBAGA1UEAwwJbG9jYWxob3N0MCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAx
MDAwMDAwWjAUMRIwEAYDVQQDDAlsb2NhbGhvc3QwWTATBgcqhkjOPQIBBggqhkjO
PQMBBwNCAASAHBvYqYw2P/Syy/eLGVcoq8RT2MY8i0DnRyQ66GVPaA1kcxFJp78q
osF9P9qzIuSaCVF+RRXHJ5HxJnJOKQpSoz0wOzAaBgNVHREEEzARgglsb2NhbGhv
c3SHBH8AAAEwHQYDVR0OBBYEFCnCu+53rmOB4GfvRuUg4u/3LjF7MAoGCCqGSM49
BAMCA0gAMEUCIEAKUiFx6Ybj4D5+EcuN2pbBlhv5bHOmbx+WmYi41tzbAiEAmGrG
Kcm+HxQ7/fsFkvwN9pmh2GsrqTL0KhjuhVqsFbo=
-----END CERTIFICATE-----`;

const sockets = [];
const server = https.createServer({ key, cert }, (req, res) => {
  if (!sockets.includes(req.socket)) sockets.push(req.socket);
  res.write(`socket ${sockets.indexOf(req.socket)} for ${req.socket.servername}: `);
  req.pipe(res);
});
server.on('upgrade', (req, socket) => {
  if (req.headers.upgrade === 'websocket') return greet(req, socket);
  socket.end('HTTP/1.1 101 Yes\r\nConnection: upgrade\r\nUpgrade: chat\r\n\r\nhello');
});

function greet(req, socket) {
  const proof = hash('sha1', `${req.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`, 'base64');
  socket.write(`HTTP/1.1 101 Yes\r\nConnection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ${proof}\r\n\r\n`);
  socket.write('\x81\x02hi\x88\x02\x03\xe8', 'latin1');
  socket.once('data', () => socket.end());
}

async function listenToWebSocket() {
  const socket = new WebSocket(`wss://127.0.0.1:${server.address().port}`);
  const seen = [];
  socket.onopen = socket.onerror = socket.onmessage = (event) => seen.push(event.data ?? event.type);
  const { code, wasClean } = await new Promise((resolve) => (socket.onclose = resolve));
  console.log(seen, code, wasClean);
}

async function send(options, body = 'hi') {
  const { port } = server.address();
  const request = https.request({ host: '127.0.0.1', port, method: 'PUT', ...options }).end(body);
  try {
    const [response] = await once(request, 'response');
    const text = Buffer.concat(await response.toArray()).toString();
    console.log(text.slice(0, 30), text.length, request.reusedSocket);
  } catch (error) {
    console.log(error.code);
  }
  await new Promise(setImmediate);
}

server.listen(0, '127.0.0.1', async () => {
  await send({ ca: cert });
  await send({ ca: cert }, 'x'.repeat(200_000));
  await send({});
  await send({ rejectUnauthorized: false });
  await send({ ca: cert, headers: { host: 'localhost:1' } });
  await send({ ca: cert, headers: { host: 'other.test' } });

  const headers = { connection: 'upgrade', upgrade: 'chat' };
  const request = https.get(`https://127.0.0.1:${server.address().port}`, { ca: cert, headers });
  const [, socket, head] = await once(request, 'upgrade');
  console.log(socket.authorized, `${Buffer.concat([head, ...(await socket.toArray())])}`);

  await listenToWebSocket();
  tls.setDefaultCACertificates([cert]);
  await listenToWebSocket();
  server.close();
});
