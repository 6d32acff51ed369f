// Arranges the finished entries of an object on one line, in columns, or one to a line.
'use strict';

const terminal = () => require('internal/inspect/terminal');

const FEWEST_FOR_COLUMNS = 7;
const MOST_COLUMNS = 15;
const GAP = ', '.length;
/** A character is about this many times as high as it is wide. */
const CHARACTER_ASPECT = 2.5;
/** Room left on a line for the key that may precede the object. */
const KEY_ALLOWANCE = 10;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Unlike `join`, this copies nothing, which would be done again at each level of nesting. */
const linked = (texts, separator) =>
  texts.reduce((all, text, at) => (at === 0 ? text : all + separator + text), '');

function fitsOnLine(entries, used, { colors, breakLength }) {
  const visible = colors ? entries.map(terminal().stripVTControlCharacters) : entries;
  return used + sum(visible.map((entry) => entry.length + 1)) <= breakLength;
}

/** Aims at a block that looks square. The constants are those that reproduce Node's output. */
function columnCount(widths, entryCount, indent, { breakLength, compact }) {
  const widest = widths.reduce((a, b) => Math.max(a, b), 0);
  const cell = widest + GAP;
  const total = sum(widths) + GAP * widths.length;
  const hasOutlier = widest > 6 && total / cell <= 5;
  if (hasOutlier || cell * 3 + indent >= breakLength) return 1;
  const typicalCell = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const square = Math.round(
    Math.sqrt(CHARACTER_ASPECT * typicalCell * widths.length) / typicalCell,
  );
  return Math.min(square, Math.floor((breakLength - indent) / cell), compact * 4, MOST_COLUMNS);
}

function inColumns(entries, list, indent, options) {
  const isCut = entries.length > (options.maxArrayLength ?? Infinity);
  const cells = isCut ? entries.slice(0, -1) : entries;
  const widths = cells.map(terminal().widthOf);
  const count = columnCount(widths, entries.length, indent, options);
  if (count <= 1) return entries;

  const columnWidths = new Array(count).fill(0);
  widths.forEach(
    (width, i) => (columnWidths[i % count] = Math.max(columnWidths[i % count], width)),
  );
  const alignsRight = entries.every((_, i) => ['number', 'bigint'].includes(typeof list[i]));
  const rows = [];
  cells.forEach((cell, i) => {
    const padding = ' '.repeat(columnWidths[i % count] - widths[i]);
    const endsRow = i % count === count - 1 || i === cells.length - 1;
    const comma = endsRow ? '' : ', ';
    if (i % count === 0) rows.push('');
    rows[rows.length - 1] += alignsRight
      ? padding + cell + comma
      : cell + comma + (comma && padding);
  });
  return rows.concat(entries.slice(cells.length));
}

/** The style of `compact: true`, which keeps brackets on the lines of the entries. */
function dense({ text, open, close }, entries, indent, options) {
  const head = text ? `${open} ${text}` : open;
  if (!head.includes('\n') && fitsOnLine(entries, 0, options)) {
    return `${head} ${entries.join(', ')} ${close}`;
  }
  const newline = `\n${' '.repeat(indent + 2)}`;
  return `${head}${head.length === 1 ? ' ' : newline}${entries.join(`,${newline}`)} ${close}`;
}

/** `levels` counts the objects that are nested in the last entry that has any. */
exports.layOut = function layOut(outline, entries, indent, levels, options) {
  if (options.compact === true) return dense(outline, entries, indent, options);
  const { text = '', open, close, list } = outline;
  const head = text ? `${text} ${open}` : open;
  const mayAlign = options.compact >= 1 && list && entries.length >= FEWEST_FOR_COLUMNS;
  const rows = mayAlign ? inColumns(entries, list, indent, options) : entries;
  const used = indent + text.length + open.length + rows.length + KEY_ALLOWANCE;
  if (
    rows.length === entries.length &&
    levels < options.compact &&
    fitsOnLine(rows, used, options)
  ) {
    const line = `${head} ${rows.join(', ')} ${close}`;
    if (!line.includes('\n')) return line;
  }
  const newline = `\n${' '.repeat(indent)}`;
  return `${head}${newline}  ${linked(rows, `,${newline}  `)}${newline}${close}`;
};
