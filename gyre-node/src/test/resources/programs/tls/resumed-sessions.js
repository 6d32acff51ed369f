// A session is resumed by hand and by an agent, and its server is still checked.
const { once } = require('events');
const fs = require('fs');
const https = require('https');
const tls = require('tls');

const read = (name) => fs.readFileSync(`${__dirname}/keys/${name}`);
const own = { key: read('a.test.key'), cert: read('a.test.pem') };

async function main(maxVersion) {
  const server = https.createServer({ ...own, maxVersion }, (_, response) => response.end('hello'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const target = { host: '127.0.0.1', port: server.address().port, ca: read('ca.pem'), servername: 'a.test' };

  async function visit(session) {
    const socket = tls.connect({ ...target, session });
    let offered;
    socket.on('session', (one) => (offered = one));
    await once(socket, 'secureConnect');
    console.log(maxVersion, 'by hand', socket.isSessionReused(), socket.authorized);
    socket.resume().write('GET / HTTP/1.0\r\n\r\n');
    await once(socket, 'close');
    return offered;
  }
  await visit(Buffer.from(await visit()));

  for (const agent of [new https.Agent(), new https.Agent({ maxCachedSessions: 0 })]) {
    for (let count = 0; count < 2; count++) {
      const [response] = await once(https.get({ ...target, agent }), 'response');
      console.log(maxVersion, 'by agent', response.socket.isSessionReused());
      await response.toArray();
    }
  }
  server.close();
}
main('TLSv1.2').then(() => main('TLSv1.3'));
