const util = require('util');

const samples = {
  arrayBuffer: new ArrayBuffer(1),
  asyncGenerator: async function* () {},
  boxed: Object(1),
  buffer: Buffer.alloc(1),
  date: new Date(),
  error: new TypeError(),
  fakeMap: Object.create(Map.prototype),
  generator: (function* () {})(),
  iterator: new Set().keys(),
  promise: Promise.resolve(),
  proxy: new Proxy(new Map(), {}),
  shared: new SharedArrayBuffer(1),
  text: 'text',
};
for (const [name, value] of Object.entries(samples)) {
  const tests = Object.keys(util.types).filter((test) => util.types[test](value));
  console.log(name, tests.sort().join());
}

function Base() {}
function Derived() {}
util.inherits(Derived, Base);
console.log(new Derived() instanceof Base, Derived.super_);
console.log(util.stripVTControlCharacters('\u001b[1;31mred\u001b[0m'), util.debuglog('x').enabled);

process.removeAllListeners('warning');
process.on('warning', ({ name, code, message }) => console.log(name, code, message));
const old = util.deprecate((n) => n + 1, 'Use another', 'DEP_TEST');
console.log(old(1), old(2));

const halve = util.promisify(function halve(n, done) {
  done(n % 2 ? new Error('odd') : null, n / 2);
});
const settle = util.callbackify(async function settle(ok) {
  return ok || Promise.reject(null);
});
console.log(halve.name, util.promisify(halve) === halve, settle.name, settle.length);
halve(4).then(console.log);
halve(3).catch((error) => console.log(error.message));
settle('value', console.log);
settle(false, ({ code, reason }) => console.log(code, reason));
util.promisify(setTimeout)(1, 'slept').then(console.log);
