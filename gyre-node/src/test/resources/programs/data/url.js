const querystring = require('node:querystring');
const url = require('node:url');

for (const [text, base] of [
  ['HTTP://üser:p@ss@Faß.de:80/a/./b/../c d?q=é\'#f g'],
  ['http://0x7f.1/', undefined],
  ['//[0:0::1.2.3.4]:8/\\x', 'ws://h'],
  ['../../x', 'file:///C:/a/b'],
  ['?only', 'custom://host/path#old'],
  ['mailto:a b@c'],
  ['http://a b/'],
  ['relative'],
]) {
  console.log(URL.parse(text, base)?.href);
}

const address = new URL('https://example.com:8443/?b=1&a=2+3');
Object.assign(address, { protocol: 'wss', port: '443x', pathname: 'p?q', hash: 'h' });
address.searchParams.append('c', '&=é');
address.searchParams.sort();
console.log(address);
console.log(url.pathToFileURL('/a b/#%.txt').href, url.fileURLToPath('file:///a%20b'));
console.log(url.domainToUnicode('xn--fa-hia.de'), url.resolve('http://a/b/c', '../d?e'));
console.log(url.format({ protocol: 'http', hostname: '::1', port: 1, query: { a: [1, 2] } }));
console.log(querystring.parse('a=1&a=2&b=%zz+c&d'), querystring.stringify({ a: 'é', b: null }));

const reread = new URL('http://host/?a=1');
reread.search = { toString: () => reread.searchParams && 'b=2' };
console.log([...reread.searchParams]);
