// Random regular expressions find what they find on Node. With a seed and a count as arguments, it
// prints every result, so that a difference can be traced. Some seeds show one: with "u", V8 may
// find an empty match inside a pair of surrogates, which the language does not allow.
const crypto = require('crypto');
let seed = Number(process.argv[2] ?? 1);
const below = (limit) => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0, (seed >>> 8) % limit);
const pick = (choices) => choices[below(choices.length)];
const several = (least, most, make) => Array.from({ length: least + below(most - least + 1) }, make);

const LETTERS = ['a', 'a', 'a', 'b', 'b', 'c', 'A', ' ', '\n', '1', 'é', '€', '😀', '\ud83d', '\ude00'];
const ATOMS = ['a', 'a', 'b', 'b', 'c', '.', '.', '[ab]', '[^a]', '[^]', '\\w', '\\W', '\\s', '\\S', '\\d', 'é', '[b€]', '😀', '[^😀]', '\\ud83d'];
const QUANTIFIERS = ['*', '*', '+', '+', '?', '?', '{2}', '{0,2}', '{1,3}', '{2,}', '{0}'];

function pattern() {
  let groups = 0;
  const quantified = (atom) => (below(2) ? atom : atom + pick(QUANTIFIERS) + pick(['', '', '?']));
  const choice = (depth) => several(1, 1 + below(3), () => several(below(6) ? 1 : 0, 3, () => term(depth)).join('')).join('|');
  function term(depth) {
    switch (below(depth > 2 ? 8 : 13)) {
      case 0: return pick(['^', '$', '\\b', '\\B']);
      case 1: return groups > 0 ? quantified(`(?:\\${1 + below(groups)})`) : 'a';
      case 8: case 9: return groups++, quantified(`(${choice(depth + 1)})`);
      case 10: case 11: return quantified(`(?:${choice(depth + 1)})`);
      case 12: return `(?${pick(['=', '!', '<=', '<!'])}${choice(depth + 1)})`;
      default: return quantified(pick(ATOMS));
    }
  }
  return new RegExp(choice(below(3)), `d${pick(['', '', 'g', 'y'])}${pick(['', '', 'i', 'm', 's'])}${pick(['', '', 'u'])}`);
}

function results() {
  const expression = pattern();
  return several(6, 6, () => {
    const kinds = pick([5, 11, LETTERS.length]);
    // A slice, so that the text does not begin where its storage does.
    const text = `__${several(0, 9, () => LETTERS[below(kinds)]).join('')}`.slice(2);
    const from = [...text].slice(0, below(3)).join('').length;
    expression.lastIndex = from;
    const found = expression.exec(text)?.indices ?? null;
    expression.lastIndex = from;
    return JSON.stringify([`${expression}`, text, from, found, expression.test(text)]);
  }).join('\n');
}

if (process.argv[3]) {
  for (let count = 0; count < process.argv[3]; count++) console.log(results());
} else {
  for (let batch = 0; batch < 20; batch++) console.log(crypto.hash('sha1', several(100, 100, results).join('\n')));
}
