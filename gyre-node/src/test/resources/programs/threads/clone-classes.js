// Node's own classes are cloned as themselves or refused: none becomes an empty object.
const { SocketAddress } = require('node:net');

const refused = [
  new URL('http://localhost/'),
  new URLSearchParams('a=1'),
  new Headers({ a: '1' }),
  new Request('http://localhost/'),
  new Response('text'),
  new FormData(),
  new MessageEvent('message'),
];
for (const value of refused) {
  try {
    console.log(structuredClone({ value }));
  } catch (error) {
    console.log(value.constructor.name, error.name);
  }
}
console.log(structuredClone(new SocketAddress({ address: '::1', family: 'ipv6', port: 80 })));
