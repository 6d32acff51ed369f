// Every sort asks its comparator what V8 asks, so even ties and random answers come out as on Node.
let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const shapes = {
  ties: (n) => Array.from({ length: n }, () => below(7)),
  distinct: (n) => Array.from({ length: n }, () => below(30000)),
  runs: (n) => Array.from({ length: n }, (_, at) => (at % 211) * (Math.floor(at / 211) % 2 ? -1 : 3)),
  clumps: (n) => Array.from({ length: n }, (_, at) => Math.floor((at % 300) / 25) * 100 + Math.floor(at / 300)),
};
const comparators = {
  sound: (a, b) => a - b,
  neverEqual: (a, b) => (a < b ? -1 : 1),
  neverEqualReversed: (a, b) => (a > b ? 1 : -1),
  boolean: (a, b) => a > b,
  random: () => below(3) - 1,
  sometimesWrong: (a, b) => (below(40) ? a - b : b - a),
};
for (const [shape, make] of Object.entries(shapes)) {
  for (const [name, compare] of Object.entries(comparators)) {
    let digest = 0;
    const note = (value) => (digest = (Math.imul(digest, 31) + value) | 0);
    const watched = (a, b) => (note(a), note(b), compare(a, b));
    for (const length of [0, 1, 2, 63, 64, 65, 300, 1300]) {
      make(length).sort(watched).forEach(note);
      if (length < 100) make(length).toSorted(watched).forEach(note);
      if (length < 100) Int32Array.from(make(length)).sort(watched).toSorted(watched).forEach(note);
    }
    console.log(shape, name, digest);
  }
}

const up = (a, b) => (a < b ? -1 : 1);
console.log([3, , undefined, 1, , 2].sort(up), [3, , undefined, 1].toSorted(up));
console.log(Array.prototype.sort.call({ 0: 'b', 2: 'a', length: 4 }, up));
console.log(Object.assign([], { 5: 2, 4e6: 1 }).sort(up), new Proxy([2, 1], {}).sort(up));
console.log(new BigInt64Array([3n, -1n]).sort(up), new Uint32Array([4e9, 1]).toSorted(up));
console.log(require('vm').runInNewContext('Array.from({ length: 200 }, (_, i) => i * i % 11).sort((a, b) => a < b ? -1 : 1).join("")'));
const untouched = [3, 2, 1];
for (const attempt of [() => untouched.sort(() => { throw new RangeError(); }), () => Object.freeze([2, 1]).sort(up), () => [].sort(1)]) {
  try { attempt(); } catch (error) { console.log(error.name, untouched); }
}
const shrinking = new Uint8Array(new ArrayBuffer(4, { maxByteLength: 4 }));
shrinking.set([4, 3, 2, 1]);
console.log(shrinking.sort((a, b) => (shrinking.buffer.resize(2), a - b)));
console.log([].sort.name, [].sort.length, String([].sort));
