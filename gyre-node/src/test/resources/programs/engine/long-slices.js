// A slice of a long text equals the same characters put together one by one, whatever was cut away.
const assert = require('assert');
const rebuilt = (text, from, to) => Array.from({ length: Math.max(0, to - from) }, (_, at) => text[from + at]).join('');
function check(actual, text, from, to) {
  const expected = rebuilt(text, from, to);
  assert(actual === expected && new Set([expected]).has(actual));
  assert(actual.isWellFormed() === expected.isWellFormed() && Buffer.from(actual).equals(Buffer.from(expected)));
  assert(/[^ -~]+/u.exec(actual)?.index === /[^ -~]+/u.exec(expected)?.index);
}
const marks = ['', 'é', '€', '😀', '\ud800'];
let texts = 0;
for (const head of marks) for (const middle of marks) for (const tail of marks) {
  const text = ` ${head}a${'x'.repeat(260)}${middle}${'y'.repeat(260)}${tail}\n`, { length } = text;
  for (const cut of [2, 3]) check(text.slice(cut, -cut), text, cut, length - cut);
  check(text.substring(length, 4), text, 4, length);
  check(text.trim(), text, 1, length - 1);
  texts++;
}
console.log(texts);

const text = `\u2003 ${'€uro '.repeat(200)}`;
const positions = [undefined, NaN, -Infinity, -2000, -5, -0.5, 3.7, 1000, 2 ** 32 + 1, Infinity, '4', null];
for (const method of ['slice', 'substring', 'substr', 'trimStart', 'trimEnd']) {
  console.log(method, positions.map((from) => positions.map((to) => text[method](from, to).length).join()).join(' '));
}

// Writing the start of a long text gives what writing all of it would.
for (const [encoding, long] of [['utf8', 'a😀'], ['utf16le', 'a😀'], ['latin1', 'é'], ['hex', 'c0fe'], ['base64', 'QU  \n\n\n\n JD']]) {
  console.log(encoding, [0, 1, 2, 3, 4, 5, 9].map((size) => {
    const target = Buffer.alloc(size);
    return target.toString('hex', 0, target.write(long.repeat(100), encoding));
  }).join());
}
