// TLS and HTTPS between two ends of one program. The keys in ./keys protect nothing else.
const { once } = require('events');
const fs = require('fs');
const https = require('https');
const net = require('net');
const { text } = require('stream/consumers');
const tls = require('tls');

const read = (name) => fs.readFileSync(`${__dirname}/keys/${name}`);
const identity = (name) => ({ key: read(`${name}.key`), cert: read(`${name}.pem`) });
const ca = read('ca.pem');
const host = '127.0.0.1';

async function listening(server) {
  await once(server.listen(0, host), 'listening');
  return server.address().port;
}

async function visit(label, options) {
  try {
    const socket = tls.connect({ host, ...options });
    await once(socket, 'secureConnect');
    const facts = [socket.authorized, socket.authorizationError, socket.getPeerCertificate().subject.CN];
    console.log(label, ...facts, socket.getProtocol(), socket.alpnProtocol, await text(socket));
  } catch (error) {
    console.log(label, 'fails', error.code);
  }
}

async function main() {
  const options = { ...identity('a.test'), ca, requestCert: true, rejectUnauthorized: false };
  const server = tls.createServer({ ...options, ALPNProtocols: ['two', 'one'] }, (socket) => {
    socket.on('error', () => {}).resume();
    socket.end(`${socket.servername} ${socket.authorized} ${socket.getPeerCertificate().subject?.CN}`);
  });
  server.addContext('*.test', { ...identity('b.test'), ca });
  server.addContext('a.test', { ...identity('a.test'), ca });
  const port = await listening(server);
  await visit('trusted', { port, ca, servername: 'a.test', ALPNProtocols: ['one', 'two'] });
  await visit('by name', { port, ca, servername: 'b.test', maxVersion: 'TLSv1.2' });
  await visit('client', { port, ca, servername: 'a.test', ...identity('client') });
  await visit('wrong name', { port, ca, servername: 'c.test' });
  await visit('by address', { port, ca });
  await visit('stranger', { port, servername: 'a.test' });
  await visit('tolerated', { port, servername: 'a.test', rejectUnauthorized: false });
  await visit('wrapped', { socket: net.connect(port, host), ca, servername: 'a.test' });
  server.close();

  const plain = net.createServer((socket) => socket.resume().end('HTTP/1.1 400 Bad Request\r\n\r\n'));
  await visit('no tls', { port: await listening(plain) });
  plain.close();

  const web = https.createServer(identity('a.test'), (request, response) => request.pipe(response));
  const request = https.request({ host, port: await listening(web), method: 'PUT', ca, servername: 'a.test' });
  const [response] = await once(request.end('é'.repeat(200_000)), 'response');
  console.log('https', response.statusCode, (await text(response)).length);
  await fetch(`https://${host}:${web.address().port}`).catch((error) => console.log('fetch', error.cause.code));
  web.close().closeAllConnections();

  try {
    tls.createSecureContext({ key: read('a.test.key'), cert: read('b.test.pem') });
  } catch (error) {
    console.log(error.code);
  }
  const certificate = new (require('crypto').X509Certificate)(read('a.test.pem'));
  console.log(certificate.issuer, certificate.subjectAltName, certificate.validTo, certificate.ca);
}

main();
