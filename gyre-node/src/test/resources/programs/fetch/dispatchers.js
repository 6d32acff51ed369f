// fetch sends its requests through a dispatcher that it is given, or through the global one.
const http = require('http');
const GLOBAL = Symbol.for('undici.globalDispatcher.1');
const reasons = new Set();
const canned = (name) => ({
  async dispatch({ origin, path, method, headers, body }, handler) {
    let sent = '';
    for await (const chunk of body ?? []) sent += Buffer.from(chunk);
    console.log(name, method, origin, path, headers['x-mark'], sent);
    handler.onConnect((reason) => path === '/endless' && reasons.add(reason.name));
    const fields = path === '/old' ? ['location', '/new'] : ['x-from', name];
    handler.onHeaders(path === '/old' ? 307 : 200, fields.map((text) => Buffer.from(text)), () => {}, 'Fine');
    handler.onData(Buffer.from('canned'));
    if (path === '/broken') setImmediate(() => handler.onError(new Error('cut')));
    else if (path !== '/endless') handler.onComplete([]);
  },
});
const server = http.createServer((request, response) => request.pipe(response.setHeader('x-from', request.headers['x-added'] ?? 'plain')));
server.listen(0, '127.0.0.1', async () => {
  const show = async (response) => console.log(response.status, response.headers.get('x-from'), await response.text());
  const url = `http://127.0.0.1:${server.address().port}/`;
  await show(await fetch(url));
  const own = globalThis[GLOBAL], dispatcher = canned('given');
  await show(await fetch('http://127.0.0.1:2/old', { dispatcher, method: 'POST', body: 'sent', headers: { 'x-mark': 'm' } }));
  await (await fetch('http://127.0.0.1:2/broken', { dispatcher })).text().catch((error) => console.log(error.message, error.cause.message));
  const controller = new AbortController();
  const endless = await fetch('http://127.0.0.1:2/endless', { dispatcher, signal: controller.signal });
  controller.abort();
  await endless.text().catch((error) => console.log(error.name, reasons));
  globalThis[GLOBAL] = canned('global');
  await show(await fetch('http://127.0.0.1:2/?q#fragment'));
  globalThis[GLOBAL] = { dispatch: (options, handler) => own.dispatch({ ...options, headers: { ...options.headers, 'x-added': 'wrapped' } }, handler) };
  await show(await fetch(url, { method: 'PUT', body: 'passed on' }));
  globalThis[GLOBAL] = { dispatch() { throw new Error('blocked'); } };
  await fetch(url).catch((error) => console.log(error.message, error.cause.message));
  server.close();
  server.closeAllConnections();
});
