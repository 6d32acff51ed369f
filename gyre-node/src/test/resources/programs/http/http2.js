// A client and a server: streams side by side, a body beyond the window, trailers, a push and a reset.
const { once } = require('events');
const http2 = require('http2');

const server = http2.createServer((request, response) => {
  if (request.url === '/refuse') return request.stream.on('error', () => {}).close(http2.constants.NGHTTP2_REFUSED_STREAM);
  if (request.url === '/push') response.createPushResponse({ ':path': '/extra' }, (_, pushed) => pushed.end('pushed'));
  response.setHeader('set-cookie', ['a=1', 'b=2']);
  response.addTrailers({ 'x-method': request.method });
  request.pipe(response);
});

async function ask(client, path, body) {
  const stream = client.request({ ':path': path, ':method': 'POST' }).end(body);
  const trailers = once(stream, 'trailers');
  const [headers] = await once(stream, 'response');
  const length = Buffer.concat(await stream.toArray()).length;
  return [headers[':status'], headers['set-cookie'], length, (await trailers)[0]['x-method']];
}

server.listen(0, '127.0.0.1', async () => {
  const client = http2.connect(`http://127.0.0.1:${server.address().port}`);
  console.log(await Promise.all([ask(client, '/', Buffer.alloc(300_000)), ask(client, '/', 'small')]));
  const push = once(client, 'stream').then(async ([stream, headers]) => `${headers[':path']} ${await stream.toArray()}`);
  console.log(await ask(client, '/push', 'x'), await push);
  const refused = client.request({ ':path': '/refuse' });
  console.log((await once(refused, 'error'))[0].code, refused.rstCode);
  console.log(await new Promise((resolve) => client.ping(Buffer.from('12345678'), (_, __, payload) => resolve(`${payload}`))));
  client.close(() => server.close(() => console.log('closed')));
});
