// URLPattern: how patterns are spelt, and what they match.
const NAMES = ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', 'search', 'hash'];
const cases = [
  [[{ pathname: '/books/:id' }], 'https://a.example/books/12', 'https://a.example/books/12/x'],
  [['https://*.example.com/:kind(a|b)/:rest*'], 'https://x.y.example.com/a/1/2?q#h', 'https://x.example.com/b', 'http://x.example.com/b'],
  [['/files/*.png', 'https://example.com:8443'], 'https://example.com:8443/files/a/b.png', 'https://example.com/files/b.png'],
  [['http{s}?://{www.}?Example.com:443/café{/:page}?'], 'https://www.example.com:443/café/2', 'http://example.com:443/caf%C3%A9'],
  [['https://me\\::secret@[\\:\\:1]:80/?q=:term#:mark'], 'https://me:pw@[::1]:80/?q=a%20b#top'],
  [['data\\:text/:type,*'], 'data:text/plain,hello'],
  [[{ pathname: '/A/:b+' }, { ignoreCase: true }], 'ftp://h/a/1/2', { pathname: '/a' }],
  [[{ pathname: ':name{s}?', baseURL: 'https://h/dir/file?x#y' }], 'https://h/dir/cats'],
  [[{ pathname: '{:a}b/{:c(\\d+)-}*(.*)' }], { pathname: 'xb/1-2-z' }],
  [['https://example.com#top'], 'https://example.com/#top', 'https://example.com/?a#top'],
  [['?a=:b', 'https://h/p'], 'https://h/p?a=1#any'],
  [[], { port: '99999' }, {}],
  [['/relative']], [[{ pathname: '/:a/:a' }]], [[{ pathname: '/(' }]], [[{ pathname: '{a' }]], [[{ port: 'x' }]], [[{ hostname: 'a b' }]],
];
for (const [given, ...inputs] of cases) {
  try {
    const pattern = new URLPattern(...given);
    console.log(NAMES.map((name) => pattern[name]).join(' | '), pattern.hasRegExpGroups);
    for (const input of inputs) {
      const found = pattern.exec(input);
      const groups = found && NAMES.map((name) => Object.entries(found[name].groups).sort().join(';'));
      console.log(' ', pattern.test(input), groups?.join(' | '));
    }
  } catch (error) {
    console.log(error.name, error.code);
  }
}
