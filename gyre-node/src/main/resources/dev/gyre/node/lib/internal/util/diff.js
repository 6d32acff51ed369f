// The shortest edit between two lists, as pairs: 1 for only in the first, -1 for only in the second.
'use strict';

/** Beyond this many cells the middle is reported as replaced whole, which is right if not minimal. */
const MOST_CELLS = 4_000_000;

function editsOfMiddle(a, b, same) {
  if (a.length * b.length > MOST_CELLS) return [...a.map((x) => [1, x]), ...b.map((x) => [-1, x])];
  // The length of the longest common subsequence of each pair of suffixes.
  const common = Array.from({ length: a.length + 1 }, () => new Uint32Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = same(a[i], b[j])
        ? common[i + 1][j + 1] + 1
        : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const edits = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (i < a.length && j < b.length && same(a[i], b[j])) edits.push(kept(a[i++], b[j++]));
    else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) {
      edits.push([1, a[i++]]);
    } else edits.push([-1, b[j++]]);
  }
  return edits;
}

const kept = (a, b) => [0, a.length >= b.length ? a : b];

exports.diff = function diff(a, b, same = (x, y) => x === y) {
  let start = 0;
  while (start < a.length && start < b.length && same(a[start], b[start])) start++;
  const head = a.slice(0, start).map((x, i) => kept(x, b[i]));
  return head.concat(editsOfMiddle(a.slice(start), b.slice(start), same));
};
