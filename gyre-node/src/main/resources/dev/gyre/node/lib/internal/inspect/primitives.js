// Primitives as they would be written in source code.
'use strict';

const SHORTEST_SPLIT = 17;
const NAMED_ESCAPES = { 8: 'b', 9: 't', 10: 'n', 12: 'f', 13: 'r', 39: "'", 92: '\\' };

const more = (count, noun) => `... ${count} more ${noun}${count === 1 ? '' : 's'}`;

// These scan by hand: the first regular expression costs a program more than all of inspect.
function escapeAt(text, index, mark) {
  const code = text.codePointAt(index);
  if (code === 39 && mark !== "'") return undefined;
  if (code <= 92 && code in NAMED_ESCAPES) return NAMED_ESCAPES[code];
  if (code < 0x20 || (code >= 0x7f && code <= 0x9f)) {
    return `x${code.toString(16).toUpperCase().padStart(2, '0')}`;
  }
  const isLone = code >= 0xd800 && code <= 0xdfff && !(text.codePointAt(index - 1) > 0xffff);
  return isLone ? `u${code.toString(16)}` : undefined;
}

function escape(text, mark = "'") {
  let escaped = '';
  let copied = 0;
  for (let index = 0; index < text.length; index++) {
    const replacement = escapeAt(text, index, mark);
    if (replacement === undefined) continue;
    escaped += `${text.slice(copied, index)}\\${replacement}`;
    copied = index + 1;
  }
  return escaped + text.slice(copied);
}

function quote(text) {
  const marks = text.includes('${') ? ["'", '"'] : ["'", '"', '`'];
  const mark = marks.find((candidate) => !text.includes(candidate)) ?? "'";
  return mark + escape(text, mark) + mark;
}

function isIdentifier(text) {
  for (let i = 0; i < text.length; i++) {
    const c = text[i];
    const isLetter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c === '_';
    if (!isLetter && !(i > 0 && c >= '0' && c <= '9')) return false;
  }
  return text !== '';
}

function showString(whole, { stylize, maxStringLength, compact, breakLength }, indent) {
  const text = whole.slice(0, Math.max(maxStringLength ?? Infinity, 0));
  const isLong = text.length >= SHORTEST_SPLIT && text.length > breakLength - indent - 4;
  const isSplit = compact !== true && isLong && text.includes('\n');
  const lines = (isSplit ? text.split(/(?<=\n)/) : [text]).map((l) => stylize(quote(l), 'string'));
  const rest = text.length < whole.length ? more(whole.length - text.length, 'character') : '';
  return lines.join(` +\n${' '.repeat(indent + 2)}`) + rest;
}

function digitsOf(number, { numericSeparator }) {
  const text = Object.is(number, -0) ? '-0' : String(number);
  if (!numericSeparator || text.includes('e')) return text;
  const [whole, fraction] = text.split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, '_');
  return fraction ? `${grouped}.${fraction.replace(/\d{3}(?=\d)/g, '$&_')}` : grouped;
}

function showPrimitive(value, options, indent) {
  const type = value === null ? 'null' : typeof value;
  if (type === 'string') return showString(value, options, indent);
  if (type === 'number') return options.stylize(digitsOf(value, options), type);
  if (type === 'bigint') return options.stylize(`${digitsOf(value, options)}n`, type);
  return options.stylize(String(value), type);
}

module.exports = { escape, isIdentifier, more, quote, showPrimitive };
