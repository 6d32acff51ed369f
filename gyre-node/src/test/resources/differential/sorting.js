// Sorting, also with comparators that contradict themselves: their result shows the algorithm.
'use strict';

const COMPARATORS = {
  none: undefined,
  ascending: (a, b) => a - b,
  coarse: (a, b) => (a >> 2) - (b >> 2),
  neverEqual: (a, b) => (a >> 2 < b >> 2 ? -1 : 1),
  neverEqualOtherWay: (a, b) => (a >> 2 > b >> 2 ? 1 : -1),
  boolean: (a, b) => a > b,
  always: () => -1,
  notANumber: (a, b) => (a % 3 === 0 ? NaN : a - b),
  cyclic: (a, b) => ((a + 2 * b) % 3) - 1,
};

exports.sort = (r) => {
  const most = r.pick([5, 40, 40, 300]);
  const type = r.word('Array Array Array Int32Array Uint8Array Float64Array');
  const odd = type === 'Array' ? [undefined, null, '10', -0] : [NaN, -0, Infinity];
  const hasOdd = r.oneIn(4);
  const step = r.pick([0, 0, 1, -1]);
  const values = r.list(0, most, (_, at) =>
    hasOdd && r.oneIn(8) ? r.pick(odd) : step * at + r.int(0, step === 0 ? most : 6),
  );
  const [method, name] = [r.word('sort toSorted'), r.pick(Object.keys(COMPARATORS))];
  const run = () => [...globalThis[type].from(values)[method](COMPARATORS[name])];
  return [[type, method, name, values], run];
};
