// Agents and fetch go through the proxies that their environment names.
const fs = require('fs'), http = require('http'), https = require('https'), net = require('net');
const listen = (server) => new Promise((done) => server.listen(0, '127.0.0.1', () => done(server.address().port)));
const pem = (name) => fs.readFileSync(`${__dirname}/../tls/keys/${name}`);
(async () => {
  const answer = (request, response) => response.end(`origin ${request.url} ${request.headers['proxy-authorization']}`);
  const origin = http.createServer(answer), secure = https.createServer({ key: pem('a.test.key'), cert: pem('a.test.pem') }, answer);
  const proxy = http.createServer((request, response) => response.end(`proxy ${request.url} ${request.headers['proxy-authorization']}`));
  const tunnels = [];
  proxy.on('connect', (request, socket) => {
    tunnels.push(socket.on('error', () => {}));
    console.log('tunnel', request.headers['proxy-authorization']);
    if (!request.headers['proxy-authorization']) return socket.end('HTTP/1.1 407 Log in\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    require('stream').pipeline(socket, net.connect(request.url.split(':')[1], '127.0.0.1'), socket, () => {});
  });
  const [port, securePort, proxyPort] = await Promise.all([origin, secure, proxy].map(listen));
  const url = `http://u%40:p@127.0.0.1:${proxyPort}`, ca = pem('ca.pem');
  const get = (client, target, proxyEnv, options) => new Promise((done) => {
    client.get(target, { agent: new client.Agent({ proxyEnv }), ...options }, async (response) => done((await response.toArray()).join('')))
      .on('error', (error) => done(`${error.code} ${error.statusCode}`));
  }).then((text) => console.log(text.replace(port, 'PORT')));

  const exceptions = ['', '*', 'other,127.0.0.1', `127.0.0.1:${port}`, '127.0.0.1:1', '127.0.0.0-127.0.0.9', '127.0.0.2-127.0.0.9'];
  for (const NO_PROXY of exceptions) await get(http, `http://127.0.0.1:${port}/a?b`, { HTTP_PROXY: url, NO_PROXY });
  const lookup = (name, options, done) => done(null, [{ address: '127.0.0.1', family: 4 }]);
  for (const no_proxy of ['.b.test', '*.B.test', 'a.b.test', '.a.test']) await get(http, `http://a.b.test:${port}/`, { http_proxy: url, no_proxy }, { lookup });
  await get(https, `https://a.test:${securePort}/secret`, { HTTPS_PROXY: url }, { ca });
  await get(https, `https://a.test:${securePort}/untrusted`, { HTTPS_PROXY: url });
  await get(https, `https://a.test:${securePort}/`, { HTTPS_PROXY: `http://127.0.0.1:${proxyPort}` }, { ca });

  const text = async (path) => console.log(await (await fetch(`http://127.0.0.1:${port}${path}`)).text());
  const restore = http.setGlobalProxyFromEnv({ HTTP_PROXY: url });
  await text('/through');
  restore();
  await text('/direct');
  for (const socket of tunnels) socket.destroy();
  for (const server of [origin, secure, proxy]) server.close().closeAllConnections();
})();
