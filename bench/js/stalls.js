// Holds about 1 GB of small objects, replaces them for the given seconds, and prints the longest time in
// milliseconds for which the program stood still meanwhile.
'use strict';

const SHELF = 1000;
const entry = (n) => ({ id: n, name: `entry ${n}`, tags: [n, n + 1] });
const shelf = (from) => Array.from({ length: SHELF }, (_, n) => entry(from + n));

const [seconds, count] = process.argv.slice(2).map(Number);
const shelves = Array.from({ length: count / SHELF }, (_, n) => shelf(n * SHELF));

let longest = 0;
for (let last = performance.now(), end = last + seconds * 1000, n = 0; last < end; n++) {
  // One in four lives on, and the others die young.
  const made = shelf(n);
  if (n % 4 === 0) shelves[((n / 4) * 7919) % shelves.length] = made;
  const now = performance.now();
  longest = Math.max(longest, now - last);
  last = now;
}
console.log(longest);
