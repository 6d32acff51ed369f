// URLSearchParams, alone and as a live view of a URL.
const code = (action) => {
  try {
    return `${action()}`;
  } catch (error) {
    return error.code;
  }
};

for (const source of ['?a=1&&b&=c&%zz=%e2%82', [['a', 1], ['a', 2]], new Map([['k', 'v w']])]) {
  console.log(new URLSearchParams(source));
}
console.log([{ x: [1, 2], 'ü': '\ud800' }, [['a']], [1], null].map((it) => code(() => new URLSearchParams(it))));

const url = new URL('http://host/?z=1&a=2&z=3&a=1#top');
const query = url.searchParams;
console.log(query.size, query.getAll('z'), query.has('a', '1'), query.has('a', '3'), query.get('b'));
query.sort();
console.log(url.href, [...query.keys()], [...query.values()], query.entries());
query.delete('a', '2');
query.set('z', 'only one');
query.append('&', '=+');
query.forEach((value, name, all) => console.log(name, value, all === query));
console.log(url.search, code(() => query.append('one')), code(() => query.forEach(1)));
url.search = '?fresh';
console.log([...query]);
query.delete('fresh');
console.log(url.href, query.size);
