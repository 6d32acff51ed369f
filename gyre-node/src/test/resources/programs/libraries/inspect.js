const { format, inspect } = require('util');

class Point {
  x = 1;
}
class Bag extends Map {}
class HttpError extends Error {}
class Odd extends Error {}

const range = (length, make = (i) => i) => Array.from({ length }, (_, i) => make(i));
const orphan = (object) => Object.setPrototypeOf(object, null);

/** Frames differ between engines, so these are made up. */
function framed(error, ...names) {
  const frames = names.map((name) => `\n    at ${name} (file.js:1:1)`);
  error.stack = Error.prototype.toString.call(error) + frames.join('');
  return error;
}

const cycle = { list: [] };
cycle.list.push(cycle, cycle.list);
const rejected = Promise.reject(3);
rejected.catch(() => {});
const revocable = Proxy.revocable({}, {});
revocable.revoke();
const sparse = Object.assign([1], { 4: 2, length: 2 ** 31, extra: true });
const cause = framed(new TypeError('inner'), 'x', 'a', 'b', 'c', 'd', 'e');
const accessors = {
  get a() {
    return 1;
  },
  set b(value) {},
};

const values = [
  [-0, 1e21, 5n, Symbol('s'), null, undefined],
  ["it's", `"'`, '\'"`', '\n\x1b\x7f\\\ud800😀'],
  { text: 'a line of some length\n'.repeat(5), 'a-b': 1, 3: 2, [Symbol('k')]: 3, $: 4 },
  { a: { b: { c: { d: 1 }, e: [1], f: new Point(), g: [], h: orphan({ i: 1 }) } } },
  [new Point(), orphan({ a: 1 }), orphan([1]), Object.create(orphan({})), Point.prototype],
  [Point, Bag, class {}, function named() {}, async () => {}, function* () {}, range.bind(null)],
  Object.assign(() => {}, { a: 1 }),
  [new Date(0), new Date(NaN), /a/gi, Object.assign(/b/, { c: 1 })],
  [Object(1), Object('ab'), Object(false), Object(1n), Object(Symbol('s'))],
  [new Map([[{ a: 1 }, new Set([1, 'b'])]]), new Bag(), new WeakSet(), new WeakRef(cycle.list)],
  [new Map([[1, 2]]).entries(), new Map([[1, 2]]).keys(), new Set([3]).values()],
  new Set().values(),
  [Promise.resolve({ a: 1 }), rejected, new Promise(() => {})],
  [new Float64Array(2), new Uint8Array(0), new ArrayBuffer(2), new DataView(new ArrayBuffer(1))],
  [new Proxy({ a: 1 }, { ownKeys: () => [] }), revocable.proxy],
  [Math, { [Symbol.toStringTag]: 'own' }, (function* () {})(), [].values()],
  (function () {
    return arguments;
  })(1, 'b'),
  cycle,
  sparse,
  accessors,
  range(7),
  range(120, (i) => i ** 2),
  range(30, (i) => 'ab'.repeat(i % 5)),
  range(9, (i) => '漢字'.repeat(i % 3)),
  range(8, (i) => ({ i })),
  range(10, (i) => [i, i]),
  new Uint8Array(130),
  { [inspect.custom]: (depth, options, show) => `Custom ${depth} ${show([1], options)}` },
  [{ [inspect.custom]: () => ({ replaced: true }) }, { [inspect.custom]: () => 'two\nlines' }],
  framed(new Error('no frames')),
  { nested: Object.assign(framed(new HttpError('gone'), 'f'), { status: 410 }) },
  Object.assign(framed(new Odd('odd'), 'f'), { name: 'Renamed' }),
  framed(new Odd('odd'), 'f'),
  framed(new Error('outer', { cause }), 'y', 'a', 'b', 'c', 'd', 'e'),
  framed(new AggregateError([framed(new Error('one'), 'f')], 'many'), 'g'),
];
for (const value of values) console.log(value);

const sample = { z: [1234567.891, { y: { x: ['long string'] } }], a: new Set('ba'), accessors };
for (const options of [
  { depth: 0 },
  { depth: null, colors: true },
  { compact: false },
  { compact: true, breakLength: 30, depth: 5 },
  { compact: 1, sorted: true, getters: true },
  { maxArrayLength: 1, numericSeparator: true, breakLength: Infinity },
  { maxStringLength: 4, depth: 4 },
  { showHidden: true },
]) {
  console.log(inspect(sample, options));
}
console.log(inspect(new Proxy([], {}), { showProxy: true }));

for (const specifier of ['%s', '%d', '%i', '%f', '%j', '%O', '%c', '%x', '%%']) {
  const inputs = ['1.5x', -0, Symbol('s'), null, new Point(), { toString: () => '7' }, [[1]], cycle];
  console.log(inputs.map((input) => format(specifier, input)).join('|'));
}
console.log('%s and %s', 1n);
console.log('%o', [1]);
console.log(format('100%%'), format(1, '%s', 2), format('%s', new Date(0)), format('%s', Buffer.of(65)));
