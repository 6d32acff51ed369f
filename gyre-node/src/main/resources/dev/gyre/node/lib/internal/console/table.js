// The text of console.table.
'use strict';

const { inspect } = require('internal/inspect');
const { widthOf } = require('internal/inspect/terminal');

const { internals, kindOf } = binding('inspect');

const isObject = (value) => Object(value) === value;

/** Each column is an array that starts with its heading. */
function draw(columns) {
  const widths = columns.map((cells) => cells.reduce((w, cell) => Math.max(w, widthOf(cell)), 0));
  const rule = (left, middle, right) =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [heading, ...rows] = columns[0].map((_, row) => {
    const cells = columns.map((column) => column[row] ?? '');
    return `│ ${cells.map((c, i) => c + ' '.repeat(widths[i] - widthOf(c))).join(' │ ')} │`;
  });
  return [rule('┌', '┬', '┐'), heading, rule('├', '┼', '┤'), ...rows, rule('└', '┴', '┘')].join(
    '\n',
  );
}

function iterationColumns(pairs, hasKeys, show) {
  const index = ['(iteration index)', ...pairs.map((_, row) => show(row))];
  const keys = ['Key', ...pairs.map(([key]) => show(key))];
  const values = ['Values', ...pairs.map(([, value]) => show(value))];
  return hasKeys ? [index, keys, values] : [index, values];
}

function propertyColumns(data, wanted, show) {
  const named = { __proto__: null };
  const values = ['Values'];
  Object.values(data).forEach((item, row) => {
    if (!isObject(item) && wanted === undefined) values[row + 1] = show(item);
    for (const key of wanted ?? (isObject(item) ? Object.keys(item) : [])) {
      named[key] ??= [String(key)];
      if (isObject(item) && Object.hasOwn(item, key)) named[key][row + 1] = show(item[key]);
    }
  });
  const columns = [['(index)', ...Object.keys(data)], ...Object.values(named)];
  return values.length > 1 ? [...columns, values] : columns;
}

module.exports = function table(data, wanted, options) {
  function show(value) {
    const isWide = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2;
    const depth = isWide ? -1 : 0;
    return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity, ...options });
  }
  const kind = kindOf(data);
  if (kind === 'Map' || kind === 'Set') {
    return draw(iterationColumns([...data.entries()], kind === 'Map', show));
  }
  if (kind === 'MapIterator' || kind === 'SetIterator') {
    const [mode, pairs] = internals(data);
    const shown = mode === 'keys' ? pairs.map(([key]) => [key, key]) : pairs;
    return draw(iterationColumns(shown, kind === 'MapIterator' && mode === 'entries', show));
  }
  return draw(propertyColumns(data, wanted, show));
};
