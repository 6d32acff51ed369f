// The WebSocket client, against a server that writes its frames by hand.
'use strict';
const { createHash } = require('crypto');
const { once } = require('events');
const http = require('http');

const frame = (first, payload) => Buffer.from([first, payload.length, ...Buffer.from(payload, 'latin1')]);
const scripts = {
  '/echo': [],
  '/talk': [frame(0x01, 'caf\xc3'), frame(0x89, 'ping'), frame(0x80, '\xa9'), frame(0x88, '\x0f\xa0bye')],
  '/not-utf8': [frame(0x81, '\xff')],
  '/huge': [Buffer.from([0x82, 127, 0, 0, 0, 1, 0, 0, 0, 0])],
};

const server = http.createServer();
server.on('upgrade', (req, socket) => {
  socket.on('error', () => {}).on('end', () => socket.end());
  if (req.url === '/refused') return socket.end('HTTP/1.1 403 No\r\n\r\n');
  const key = req.url === '/wrong-key' ? '' : req.headers['sec-websocket-key'];
  const proof = createHash('sha1').update(`${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');
  const offered = req.headers['sec-websocket-protocol'];
  const protocol = offered ? `Sec-WebSocket-Protocol: ${offered.split(', ').at(-1)}\r\n` : '';
  const head = `HTTP/1.1 101 Yes\r\nConnection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ${proof}\r\n`;
  socket.write(Buffer.concat([Buffer.from(`${head}${protocol}\r\n`), ...(scripts[req.url] ?? [])]));
  if (req.url === '/dropped') return socket.end();
  let input = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    input = Buffer.concat([input, chunk]);
    for (let end; input.length >= (end = 6 + (input[1] & 127)); input = input.subarray(end)) {
      const payload = input.subarray(6, end).map((byte, i) => byte ^ input[2 + (i % 4)]);
      if (input[0] === 0x8a) console.log(`server hears pong ${payload}`);
      if (req.url === '/echo') socket.write(frame(input[0], payload.toString('latin1')));
      if (input[0] === 0x88) socket.end();
    }
  });
});

const nameOfError = (action) => {
  try {
    action();
  } catch (error) {
    return error.name;
  }
};

async function follow(socket, label) {
  const seen = [];
  socket.onopen = () => seen.push(`open ${socket.protocol}`);
  socket.onerror = (event) => seen.push(`${event.constructor.name} ${event.error instanceof Error}`);
  socket.addEventListener('message', ({ data }) => seen.push(typeof data === 'string' ? data : `${data}`));
  const [event] = await new Promise((resolve) => (socket.onclose = (...args) => resolve(args)));
  console.log(label, seen, event instanceof CloseEvent, event.code, event.reason, event.wasClean, socket.readyState);
}

server.listen(0, '127.0.0.1', async () => {
  const base = `ws://127.0.0.1:${server.address().port}`;
  console.log([['ftp://127.0.0.1'], [`${base}/#`], ['nowhere'], [base, ['a', 'A']], [base, 'a b']].map((args) => nameOfError(() => new WebSocket(...args))).join());

  const echo = new WebSocket(`${base.replace('ws', 'http')}/echo`, ['one', 'two']);
  const followed = follow(echo, 'echo');
  console.log(echo.url === `${base}/echo`, echo.readyState, [() => echo.send(''), () => echo.close(1001), () => echo.close(1000, 'é'.repeat(62))].map(nameOfError).join());
  await once(echo, 'open');
  for (const data of ['héllo', 7, new Uint8Array([1, 2, 3]).subarray(1), new Blob(['blob'])]) {
    echo.send(data);
    const [event] = await once(echo, 'message');
    if (event.data instanceof Blob) console.log(await event.data.bytes());
    if (event.data instanceof ArrayBuffer) console.log(`${Buffer.from(event.data)}`, event.origin === base);
    if (data instanceof Uint8Array) echo.binaryType = 'arraybuffer';
  }
  echo.close(3000, 'done');
  console.log(echo.readyState);
  await followed;

  for (const path of ['/talk', '/not-utf8', '/huge', '/dropped', '/refused', '/wrong-key']) {
    await follow(new WebSocket(base + path), path);
  }
  server.close();
});
