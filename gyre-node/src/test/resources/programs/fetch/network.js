// fetch against a server in the same program.
const { once } = require('events');
const http = require('http');
const zlib = require('zlib');
const { text } = require('stream/consumers');

let connections = 0;
const routes = {
  async echo(request, response) {
    const { host, ...headers } = request.headers;
    response.end(JSON.stringify([request.method, Object.entries(headers).sort(), await text(request)]));
  },
  move(request, response, status, to = '/echo') {
    response.writeHead(Number(status), { location: decodeURIComponent(to) }).end('moved');
  },
  loop: (request, response) => response.writeHead(302, { location: '/loop' }).end(),
  packed(request, response, encoding, method) {
    response.writeHead(200, { 'content-encoding': encoding }).end(zlib[method]('é'.repeat(100_000)));
  },
  corrupt: (request, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end('not gzip'),
  cut(request, response) {
    response.writeHead(200, { 'content-length': 9 }).write('four', () => request.socket.end());
  },
  drop: (request) => request.socket.end(),
  endless(request, response) {
    response.write('first');
    response.on('close', () => server.emit('left'));
  },
  silent: () => server.emit('heard'),
  cookies: (request, response) => response.setHeader('set-cookie', ['a=1', 'b=2']).end('abc'),
  nothing: (request, response) => response.writeHead(204).end(),
};
function route(request, response) {
  const [, name, ...rest] = request.url.split('/');
  routes[name](request, response, ...rest);
}
const server = http.createServer(route).on('connection', () => connections++);
const other = http.createServer(route);

async function show(label, attempt) {
  try {
    console.log(label, await attempt());
  } catch (error) {
    console.log(label, 'throws', error.name, error.message, error.cause?.code ?? error.cause?.message);
  }
}

async function main() {
  const [origin, elsewhere] = await Promise.all(
    [server, other].map(async (each) => {
      await once(each.listen(0, '127.0.0.1'), 'listening');
      return `http://127.0.0.1:${each.address().port}`;
    }),
  );
  const get = (path, init) => fetch(origin + path, init);
  const read = async (path, init) => (await get(path, init)).text();
  await show('plain', () => read('/echo'));
  await show('post', () => read('/echo', { method: 'POST', body: new URLSearchParams('a=é'), cache: 'no-store' }));
  const stream = () => ({ method: 'PUT', duplex: 'half', body: ReadableStream.from([Buffer.from('a'), Buffer.from('b')]) });
  await show('stream', () => read('/echo', stream()));
  const post = { method: 'POST', body: 'x', headers: { authorization: 'secret' } };
  for (const status of [302, 307]) await show(status, () => read(`/move/${status}`, post));
  await show('elsewhere', () => read(`/move/308/${encodeURIComponent(`${elsewhere}/echo`)}`, post));
  await show('followed', async () => {
    const { url, redirected, type } = await get('/move/301#part');
    return [url.replace(origin, ''), redirected, type];
  });
  await show('manual', async () => (await get('/move/302', { redirect: 'manual' })).status);
  await show('refused', () => get('/move/302', { redirect: 'error' }));
  await show('loop', () => get('/loop'));
  console.log('connections are kept:', connections < 10);
  for (const form of ['gzip/gzipSync', 'deflate/deflateSync', 'deflate/deflateRawSync', 'br/brotliCompressSync']) {
    await show(form, async () => (await read(`/packed/${form}`)).length);
  }
  await show('corrupt', () => read('/corrupt'));
  await show('cut', () => read('/cut').catch((error) => error.message));
  await show('drop', () => read('/drop'));
  await show('cookies', async () => (await get('/cookies')).headers.getSetCookie());
  await show('no body', async () => [(await get('/nothing')).body, (await get('/cookies', { method: 'HEAD' })).body]);
  const digest = require('crypto').hash('sha256', 'abc', 'base64');
  await show('integrity', () => read('/cookies', { integrity: `sha256-${digest}` }));
  await show('tampered', () => read('/cookies', { integrity: 'sha512-AAAA' }));

  const early = new AbortController();
  server.once('heard', () => early.abort());
  await show('abort', () => get('/silent', { signal: early.signal }));
  const late = new AbortController();
  const reader = (await get('/endless', { signal: late.signal })).body.getReader();
  console.log(await reader.read());
  late.abort(new RangeError('enough'));
  await Promise.all([show('abort body', () => reader.read()), once(server, 'left')]);
  await Promise.all([(await get('/endless')).body.cancel(), once(server, 'left')]);

  await show('bad port', () => fetch('http://127.0.0.1:25'));
  await new Promise((resolve) => other.close(resolve).closeAllConnections());
  server.close().closeAllConnections();
}

main();
