// https: who is trusted, which requests share a socket, and an upgrade over TLS.
'use strict';
const { once } = require('events');
const https = require('https');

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
  socket.end('HTTP/1.1 101 Yes\r\nConnection: upgrade\r\nUpgrade: chat\r\n\r\nhello');
});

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
  server.close();
});
