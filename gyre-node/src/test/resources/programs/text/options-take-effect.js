// Each option of util, url, querystring, assert, console and readline changes what Node's changes.
const assert = require('assert');
const { Console } = require('console');
const os = require('os');
const path = require('path');
const querystring = require('querystring');
const readline = require('readline');
const { PassThrough } = require('stream');
const url = require('url');
const util = require('util');

function show(name, run) {
  try {
    console.log(name, JSON.stringify(run()));
  } catch (error) {
    console.log(name, error.code ?? error.name);
  }
}

const value = {
  z: 1234567.891,
  get got() {
    return 'x'.repeat(12);
  },
  both: Object.defineProperty({}, 'v', { get: () => 1, set() {}, enumerable: true }),
  list: [1, 2, 3n ** 20n, { a: { b: 'long text' } }],
  proxy: new Proxy({ a: 1 }, {}),
  custom: { [util.inspect.custom]: () => 'mine' },
};
for (const options of [
  { showHidden: true, depth: null },
  { depth: 0, colors: true },
  { customInspect: false, showProxy: true },
  { maxArrayLength: 1, maxStringLength: 3, getters: true },
  { maxArrayLength: null, maxStringLength: null, breakLength: Infinity, compact: true },
  { compact: false, sorted: true, getters: 'get' },
  { compact: 1, sorted: (a, b) => (a < b ? 1 : -1), getters: 'set', numericSeparator: true },
]) {
  show('inspect', () => util.inspect(value, options));
}
show('format', () => util.formatWithOptions({ numericSeparator: true, depth: 0 }, '%d %i %s %O', 1e6, 1e6, 1e6, [[1]]));

class Old {}
for (const modifyPrototype of [true, false]) {
  const wrapped = util.deprecate(Old, 'old', 'X', { modifyPrototype });
  show('deprecate', () => [wrapped.prototype === Old.prototype, Object.getPrototypeOf(wrapped) === Old]);
}
show('sites', () => util.getCallSites(1, { sourceMap: true }).length);
show('sites', () => util.getCallSites({ sourceMap: 'yes' }));
show('equal', () => util.isDeepStrictEqual(new Old(), {}, true));
show('style', () => util.styleText('red', 'x', { validateStream: false }));

const address = new URL('https://u:p@xn--fa-hia.example/a?b#c');
show('url', () => url.format(address, { auth: null, search: 0, fragment: '', unicode: 1 }));
show('url', () => url.pathToFileURL('C:\\a b', { windows: true }));
show('query', () => querystring.parse('a:1;b:2+%41;c:3', ';', ':', { maxKeys: 2 }));
show('query', () => querystring.parse('a=b+c', null, null, { decodeURIComponent: (s) => `<${s}>` }));
show('query', () => querystring.stringify({ a: [1, 'é'] }, ';', ':', { encodeURIComponent: escape }));
show('query', () => [querystring.unescape('a+%', true), querystring.unescape('a+%')]);

/* eslint-disable no-sparse-arrays -- Holes are what is tested. */
for (const [actual, expected] of [
  [[1, , 3], [1, undefined, 3]],
  [[1, undefined, 3], [1, , 3]],
  [[, , 3], [undefined]],
  [[1, 2], [, , 2]],
  [[1, , 2, 3], [, 2]],
  [Object.assign([], { 4e9: 1 }), [1]],
]) {
  show('partial', () => assert.partialDeepStrictEqual(actual, expected));
}
const loose = new assert.Assert({ strict: false, skipPrototype: true, diff: 'full' });
show('Assert', () => [loose.equal(1, '1'), loose.deepStrictEqual(new Old(), {})]);

const sink = new PassThrough({ encoding: 'utf8' });
const own = new Console({ stdout: sink, colorMode: true, groupIndentation: 3, inspectOptions: { depth: 0 } });
own.group();
own.log({ a: { b: 1 } });
own.dir({ a: { b: { c: 1 } } }, { depth: 1, colors: false });
own.table([{ a: 'x', b: 2 }], ['a']);
show('console', () => sink.read());

const input = new PassThrough();
const settings = { history: ['b', 'a'], historySize: 2, removeHistoryDuplicates: true, tabSize: 4 };
const lines = readline.createInterface({ input, output: sink, terminal: true, prompt: '\t', ...settings });
lines.write('a\nc\n');
show('readline', () => [lines.history, lines.getCursorPos()]);
lines.close();

for (const pattern of ['{1..3}.js', '{08..12..2}.js', '[[:alpha:]].js', '[![:digit:]]*', '{a..c}.*']) {
  show(pattern, () => ['2.js', '10.js', '08.js', 'é.js', 'b.js'].filter((name) => path.matchesGlob(name, pattern)));
}
show('errno', () => os.constants.errno);
