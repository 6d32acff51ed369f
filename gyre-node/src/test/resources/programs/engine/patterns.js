// What random-patterns.js does not reach: rare syntax, each kind of string, and long searches.
const vm = require('vm');
const show = (title, value) => console.log(title, JSON.stringify(value));
const spans = (expression, text) => new RegExp(expression, `d${expression.flags}`).exec(text)?.indices ?? null;

show('a number as text', [/\d{3}$/.exec(1234567), /^-/.test(String(-5))]);
show('joined text', /(é+)(€+)/.exec('x'.repeat(50) + 'é'.repeat(2) + '€'.repeat(50)).index);
show('word boundaries beside a pair', [spans(/\b/u, '😀ab'), spans(/a\b/u, 'a😀'), spans(/\W\B/iu, 'a😀'), spans(/\b/iu, ' ſ')]);
show('the same set, written out', spans(/(?=[\0-/:-@[-^`{-\uffff])/u, 'a😀a '));
show('one name for two groups', ['aa', 'bb', 'ab'].map((text) => /^(?:(?<x>a)|(?<x>b))\k<x>$/.exec(text)?.groups.x));
show('references without case', [/(é)\1/i.test('éÉ'), /(k)\1/i.test('k\u212a'), /(k)\1/iu.test('k\u212a'), /(𐐀)\1/iu.test('𐐀𐐨')]);
show('a reference to half a pair', [/(\ud83d)-\1/u.test('\ud83d-😀'), /(\ud83d)-\1/.test('\ud83d-😀')]);
show('references behind, ahead and inside', [spans(/(?<=\1(ab))c/, 'abcababc'), spans(/\1?(a)/, 'aa'), spans(/(a\1?){2}/, 'aaa')]);
show('modifiers', [/a(?i:b)c/.test('aBc'), /a(?i:b)c/.test('aBC'), /(?-i:a)b/i.test('Ab'), /(?s:.)./.test('\n\n')]);
show('set operations', ['abc', 'x', 'e', 'd'].map((text) => /^[[\p{L}--[aeiou]]\q{abc}]$/v.test(text)));
show('a search that begins inside a pair', Object.assign(/./gu, { lastIndex: 1 }).exec('😀')[0]);
show('large counts', [/a{2147483647}/.test('aaa'), /^(?:a?){1000}$/.test('aaa'), /^.{2}$/u.test('😀😀'), /^.{3}/u.test('😀😀')]);
show('deep groups', [249, 300].map((depth) => new RegExp(`${'('.repeat(depth)}a${')'.repeat(depth)}`).exec('a').length));
show('many choices', new RegExp(`^(?:${Array.from({ length: 5000 }, (_, n) => `w${n}`).join('|')})$`).test('w4999'));
show('the last match', [/(b)(c)/.test('abcd'), RegExp.$2, RegExp.leftContext, RegExp.lastMatch]);
show('in another context', vm.runInNewContext('"😀ab".search(/\\b/u)'));
show('split and replace', ['a1b22c'.split(/(\d+)/), '😀😀'.replace(/(?:)/gu, '-'), 'aXb'.replace(/(?<l>.)x/i, '$<l>$<l>')]);
for (const [source, flags] of [['(', ''], ['a**', ''], ['a', 'gg'], ['a', 'x'], ['a', 'uv'], ['(?<n>a)(?<n>b)', '']]) {
  try { new RegExp(source, flags); } catch (error) { show(`/${source}/${flags}`, error.name); }
}

// Each of these is begun by one matcher and finished by another.
const slow = /^(a+)+(b)$/;
show('much backtracking', [slow.test(`${'a'.repeat(20)}!`), spans(slow, 'aab'), slow.exec('aaab')]);
show('a deep stack', spans(/^(?:(a)|ab)*c/, `${'a'.repeat(600_000)}bc`));
const long = `${'ab '.repeat(200_000)}abc`;
const often = /([ab]+)(c)/;
show('many long searches', [...new Set(Array.from({ length: 25 }, () => `${often.exec(long).index} ${RegExp.$1}`))]);
