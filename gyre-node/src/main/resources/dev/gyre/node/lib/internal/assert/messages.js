// What a failed comparison says.
'use strict';

const { diff } = require('internal/util/diff');
const { inspect } = require('util');

const SHORT_ENOUGH_FOR_ONE_LINE = 12;
const LINES_OF_CONTEXT = 5;
const MOST_LINES = 50;

const show = (value) =>
  inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    maxStringLength: Infinity,
    showHidden: false,
    showProxy: false,
    sorted: true,
    getters: true,
  });
const isReference = (value) => Object(value) === value;
const cut = (text, limit, isFull) =>
  !isFull && text.length > limit ? `${text.slice(0, limit - 3)}...` : text;

function heading(operator, actual, expected) {
  if (operator === 'deepStrictEqual') return 'Expected values to be strictly deep-equal:';
  if (operator !== 'strictEqual') {
    return 'Expected values to be partially and strictly deep-equal:';
  }
  return isReference(actual) && typeof actual === typeof expected && isReference(expected)
    ? 'Expected "actual" to be reference-equal to "expected":'
    : 'Expected values to be strictly equal:';
}

function ofOneLiners(actual, expected, a, b) {
  const length = (value, text) => text.length - (typeof value === 'string' ? 2 : 0);
  const areZeros = actual === 0 && expected === 0;
  if (length(actual, a) + length(expected, b) <= SHORT_ENOUGH_FOR_ONE_LINE && !areZeros) {
    return `\n${a} !== ${b}`;
  }
  let pointer = '';
  if (typeof actual === 'string' && typeof expected === 'string' && a.length + b.length <= 80) {
    const at = [...a].findIndex((character, i) => character !== b[i]);
    if (at >= 3) pointer = `\n${' '.repeat(at + 2)}^`;
  }
  return `+ actual - expected\n\n+ ${a}\n- ${b}${pointer}`;
}

/** A line that only gained a comma, because another follows it, is not a difference. */
function ofLines(actual, expected) {
  const edits = diff(actual, expected, (a, b) => a === b || `${a},` === b || a === `${b},`);
  const lines = [];
  let skipped = false;
  for (let at = 0; at < edits.length;) {
    let end = at;
    while (end < edits.length && edits[end][0] === 0) end++;
    const common = edits.slice(at, end).map(([, line]) => `  ${line}`);
    if (common.length > LINES_OF_CONTEXT + 2) {
      skipped = true;
      const next = end < edits.length ? [common.at(-1)] : [];
      lines.push(...common.slice(0, LINES_OF_CONTEXT), '...', ...next);
    } else {
      lines.push(...common);
    }
    if (end < edits.length) lines.push(`${edits[end][0] > 0 ? '+' : '-'} ${edits[end][1]}`);
    at = end + 1;
  }
  return `+ actual - expected${skipped ? '\n... Skipped lines' : ''}\n\n${lines.join('\n')}`;
}

function ofDifference({ actual, expected, operator, message, diff: mode }) {
  const [a, b] = [show(actual).split('\n'), show(expected).split('\n')];
  const title = message || heading(operator, actual, expected);
  if (a.length === 1 && b.length === 1 && !(isReference(actual) && isReference(expected))) {
    return `${title}\n${ofOneLiners(actual, expected, a[0], b[0])}\n`;
  }
  if (a.join('\n') !== b.join('\n')) return `${title}\n${ofLines(a, b)}\n`;
  const isCut = a.length > MOST_LINES && mode !== 'full';
  const shown = isCut ? `${a.slice(0, MOST_LINES).join('\n')}\n...}` : a.join('\n');
  const sameShape = message || 'Values have same structure but are not reference-equal:';
  return `${sameShape}\n${isCut ? '\n... Skipped lines' : ''}\n${shown}\n`;
}

function ofSameness({ actual, operator, diff: mode }) {
  let title = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    title = isReference(actual)
      ? 'Expected "actual" not to be reference-equal to "expected":'
      : 'Expected "actual" to be strictly unequal to:';
  }
  let lines = show(actual).split('\n');
  if (lines.length > MOST_LINES && mode !== 'full') lines = [...lines.slice(0, 46), '...'];
  if (lines.length > 1) return `${title}\n\n${lines.join('\n')}\n`;
  return `${title}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
}

function ofOther({ actual, expected, operator, diff: mode }) {
  const isFull = mode === 'full';
  if (operator === 'notDeepEqual' && show(actual) === show(expected)) {
    const shown = cut(show(actual), 1024, isFull);
    return `Expected "actual" not to be loosely deep-equal to:\n\n${shown}`;
  }
  const [a, b] = [actual, expected].map((value) => cut(show(value), 512, isFull));
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual') return `${a} ${operator} ${b}`;
  const not = operator === 'deepEqual' ? '' : 'not ';
  const title = `Expected values ${not}to be loosely deep-equal:`;
  return `${title}\n\n${a}\n\nshould ${not}loosely deep-equal\n\n${b}`;
}

/** Two errors differ in their stacks, which is never the point. */
function withoutStack(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  for (const key of ['message', 'cause'].filter((name) => name in error)) {
    const value = error[key] instanceof Error ? withoutStack(error[key]) : error[key];
    Object.defineProperty(copy, key, { value });
  }
  return copy;
}

exports.messageFor = function messageFor(failure) {
  let { actual, expected } = failure;
  if (actual instanceof Error && expected instanceof Error) {
    [actual, expected] = [withoutStack(actual), withoutStack(expected)];
  }
  const details = { ...failure, actual, expected };
  switch (failure.operator) {
    case 'strictEqual':
    case 'deepStrictEqual':
    case 'partialDeepStrictEqual':
      return ofDifference(details);
    case 'notStrictEqual':
    case 'notDeepStrictEqual':
      return failure.message ?? ofSameness(details);
    default:
      return failure.message ?? ofOther(details);
  }
};
