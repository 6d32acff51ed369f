// The events of a request in their order, however it ends, and the agent's pool.
'use strict';
const { once } = require('events');
const http = require('http');
const net = require('net');

const OK = 'HTTP/1.1 200 OK\r\n';
const replies = {
  '/whole': `${OK}Content-Length: 2\r\n\r\nhi`,
  '/until-close': `${OK}\r\nhi`,
  '/interim': `HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\n\r\n${OK}Content-Length: 0\r\n\r\n`,
  '/cut': `${OK}Content-Length: 5\r\n\r\nhi`,
  '/bad-chunk': `${OK}Transfer-Encoding: chunked\r\n\r\nzz\r\n`,
  '/three-chunks': `${OK}Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n1\r\nc\r\n0\r\n\r\n`,
  '/garbage': 'SSH-2.0\r\n',
  '/nothing': '',
  '/upgrade': 'HTTP/1.1 101 Yes\r\nConnection: upgrade\r\nUpgrade: chat\r\n\r\nhi',
};

async function trace(label, options, act = () => {}) {
  const seen = [];
  const note = (emitter, prefix, events) => {
    for (const event of events.split(' ')) {
      emitter.on(event, (value) => seen.push(prefix + event + (value?.code ? `:${value.code}` : '')));
    }
  };
  const request = http.request({ host: '127.0.0.1', agent: false, ...options });
  note(request, '', 'socket continue information response upgrade timeout abort error close');
  request.on('response', (response) => note(response, 'res.', 'data aborted end error close'));
  request.on('upgrade', (response, socket) => socket.destroy());
  act(request.end());
  await new Promise((resolve) => request.on('close', () => setImmediate(resolve)));
  console.log(`${label}: ${seen.join(' ')}`);
}

async function endings() {
  const server = net.createServer((socket) => {
    socket.on('error', () => {});
    socket.once('data', (data) => {
      const reply = replies[`${data}`.split(' ')[1]];
      if (reply !== undefined) socket.end(reply);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  for (const path of Object.keys(replies)) await trace(path, { port, path });
  await trace('destroyed', { port }, (request) => request.destroy());
  await trace('aborted', { port }, (request) => request.abort());
  await trace('signal', { port, signal: AbortSignal.abort() });
  await trace('timeout', { port, timeout: 1 }, (r) => r.on('timeout', () => r.destroy()));
  await once(server.close(), 'close');
  await trace('refused', { port });
}

async function pool() {
  const sockets = [];
  const server = http.createServer(async (req, res) => {
    const size = Buffer.concat(await req.toArray()).length;
    const fields = req.rawHeaders.join(' ').replace(/:\d+/, '');
    res.end(`${req.method} on ${sockets.indexOf(req.socket)}, ${size} bytes, ${fields}`);
  });
  server.on('connection', (socket) => sockets.push(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const url = `http://u:p@127.0.0.1:${server.address().port}/`;
  const sizes = () => [agent.sockets, agent.requests, agent.freeSockets].map((table) => Object.values(table).flat().length);
  async function send(options, ...chunks) {
    const request = http.request(url, { agent, ...options });
    for (const chunk of chunks.slice(1)) request.write(chunk);
    const [response] = await once(request.end(chunks[0]), 'response');
    console.log(`${await response.toArray()}`);
    await new Promise(setImmediate);
  }
  const all = Promise.all([
    send({ headers: { Cookie: ['a', 'b'] } }),
    send({ method: 'post' }, 'é'),
    send({ method: 'PUT' }, 'a', Buffer.alloc(300_000), 'b'),
  ]);
  console.log(sizes());
  await all;
  console.log(sizes());
  await send({ headers: { Connection: 'close' } });
  await send({});
  await once(server.close(), 'close');
  agent.destroy();
}

for (const options of [{ path: '/a b' }, { method: 'G T' }, { protocol: 'https:' }, { host: 1 }]) {
  try {
    http.request(options);
  } catch (error) {
    console.log(error.code);
  }
}
endings().then(pool);
