// Prints a line for each generated case: its number, kind, input and result. Node and Gyre must
// print the same lines. A kind is a function from the random choices to [input, run].
'use strict';

const random = require('./random');

const KINDS = {
  ...require('./sorting'),
  ...require('./dates'),
  ...require('./numbers'),
  ...require('./decoders'),
  ...require('./paths'),
  ...require('./urls'),
};

function exactly(_, value) {
  if (typeof value === 'bigint') return `${value}n`;
  if (Object.is(value, -0)) return '-0';
  const isLost = value === undefined || (typeof value === 'number' && !Number.isFinite(value));
  return isLost ? `${value}` : value;
}

const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const show = (value) => JSON.stringify(value, exactly).replace(/[^ -~]/g, escaped);

function outcome(run) {
  try {
    return show(run());
  } catch (error) {
    return `throws ${error.code ?? error.name}`;
  }
}

function* lines(seed, count, kinds = Object.keys(KINDS)) {
  for (let index = 0; index < count; index++) {
    const kind = kinds[index % kinds.length];
    const [input, run] = KINDS[kind](random(seed, index));
    yield `${index} ${kind} ${show(input)} => ${outcome(run)}`;
  }
}

module.exports = { lines };

if (require.main === module) {
  const [seed, count, ...kinds] = process.argv.slice(2);
  const unknown = kinds.find((kind) => !Object.hasOwn(KINDS, kind));
  if (unknown) throw new Error(`"${unknown}" is none of ${Object.keys(KINDS).join(', ')}`);
  for (const line of lines(Number(seed), Number(count), kinds.length > 0 ? kinds : undefined)) {
    console.log(line);
  }
}
