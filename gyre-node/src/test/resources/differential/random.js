// Seeded choices, in integer arithmetic alone, so that every runtime makes the same ones.
'use strict';

module.exports = function random(seed, index) {
  let state = Math.imul(seed, 0x632be5ab) ^ Math.imul(index + 1, 0x2545f491);

  function bits() {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return (mixed ^ (mixed >>> 15)) >>> 0;
  }

  const int = (least, most) => least + (bits() % (most - least + 1));
  const pick = (choices) => choices[int(0, choices.length - 1)];
  const oneIn = (times) => int(1, times) === 1;
  const list = (least, most, make) => Array.from({ length: int(least, most) }, make);

  return {
    bits,
    int,
    pick,
    oneIn,
    list,
    /** One of the words in `words`. */
    word: (words) => pick(words.split(' ')),
    /** The result of one of the functions. */
    either: (...makers) => pick(makers)(),
    text: (least, most, pieces) => list(least, most, () => pick(pieces)).join(''),
    /** An object that has each key of `choices` once in `times`, with one of its values. */
    options(times, choices) {
      const entries = Object.entries(choices).filter(() => oneIn(times));
      const choose = (values) => pick(typeof values === 'string' ? values.split(' ') : values);
      return Object.fromEntries(entries.map(([key, values]) => [key, choose(values)]));
    },
  };
};
