// Every query goes to the name server in this file.
const dgram = require('dgram');
const dns = require('dns');
const { once } = require('events');
const net = require('net');

const host = '127.0.0.1';
const short = (number) => [number >> 8, number & 255];
const long = (number) => [...short(number >>> 16), ...short(number & 0xffff)];
const string = (text) => [text.length, ...Buffer.from(text)];
const name = (text) => [...text.split('.').flatMap(string), 0];

const RECORDS = {
  A: [1, 10, 0, 0, 1],
  NS: [2, ...name('ns.test')],
  CNAME: [5, ...name('other.test')],
  SOA: [6, ...name('ns.test'), ...name('admin.test'), ...[4e9, 2, 3, 4, 5].flatMap(long)],
  PTR: [12, ...name('host.test')],
  MX: [15, ...short(10), ...name('mail.test')],
  TXT: [16, ...string('a "b"'), ...string('c')],
  AAAA: [28, 0x20, 1, ...Array(13).fill(0), 1],
  SRV: [33, ...[1, 2, 80].flatMap(short), ...name('web.test')],
  NAPTR: [35, ...short(1), ...short(2), ...['u', 'sip', '!^(.*)$!\\1!'].flatMap(string), 0],
  CAA: [257, 0, ...string('issue'), ...Buffer.from('ca.test')],
};
const CODES = { broken: 2, missing: 3, refused: 5 };

function reply(query, overTcp) {
  const end = query.indexOf(0, 12) + 5;
  const label = query.toString('latin1', 13, 13 + query[12]);
  const asked = query.readUInt16BE(end - 4);
  if (label === 'silent') return undefined;
  const isCut = label === 'big' && !overTcp;
  const isEmpty = isCut || label === 'empty' || label in CODES;
  const records = Object.values(RECORDS).filter(([type]) => !isEmpty && type === asked);
  return Buffer.from([
    ...[query[0], query[1], isCut ? 0x83 : 0x81, 0x80 | CODES[label]],
    ...[1, records.length, 0, 0].flatMap(short),
    ...query.subarray(12, end),
    ...records.flatMap(([type, ...data]) =>
      [0xc0, 12, short(type), short(1), long(60), short(data.length), data].flat(),
    ),
  ]);
}

const show = (promise) =>
  promise.then(
    (result) => console.log(JSON.stringify(result)),
    (error) => console.log(error.message),
  );

async function main() {
  const tcp = net.createServer((socket) =>
    socket.on('data', (framed) => {
      const message = reply(framed.subarray(2), true);
      socket.write(Buffer.from([...short(message.length), ...message]));
    }),
  );
  await once(tcp.listen(0, host).unref(), 'listening');
  const { port } = tcp.address();
  const udp = dgram.createSocket('udp4', (query, sender) => {
    const message = reply(query, false);
    if (message) udp.send(message, sender.port, sender.address);
  });
  await once(udp.bind(port, host), 'listening');

  const resolver = new dns.promises.Resolver();
  resolver.setServers(['[::1]:53', '127.0.0.2:54', '[::1]:54']);
  console.log(resolver.getServers());
  resolver.setServers([`${host}:${port}`]);
  for (const type of Object.keys(RECORDS)) await show(resolver.resolve('example.test', type));
  await show(resolver.resolve4('big.test', { ttl: true }));
  await show(resolver.reverse('10.9.8.7'));
  for (const label of ['empty', 'a.', ...Object.keys(CODES)]) {
    await show(resolver.resolveMx(`${label}.test`));
  }
  udp.once('message', () => resolver.cancel());
  await show(resolver.resolve4('silent.test'));

  const hasty = new dns.promises.Resolver({ timeout: 1, tries: 1 });
  hasty.setServers([`${host}:${port}`]);
  await show(hasty.resolve4('silent.test'));

  dns.setServers([`127.0.0.2:${port}`, `${host}:${port}`]);
  dns.resolve6('second.test', (error, addresses) => {
    console.log(error, addresses);
    udp.close();
  });
}

main();
