// How text looks on a terminal: its colours, and how many columns it takes.
'use strict';

const ESCAPE = '\u001b';
const BELL = '\u0007';
const CONTROL_SEQUENCE = new RegExp(
  `(?:${ESCAPE}\\[|\u009b)[0-?]*[ -/]*[@-~]|${ESCAPE}\\].*?(?:${BELL}|${ESCAPE}\\\\|\u009c)`,
  'g',
);
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Me}\p{Mn}]/u;
const EMOJI = /\p{Emoji_Presentation}/u;
const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;

/** By name, the codes that switch an effect on and off. */
const colors = {
  __proto__: null,
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  gray: [90, 39],
  grey: [90, 39],
  bgGray: [100, 49],
};
['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'].forEach((hue, index) => {
  const background = `bg${hue[0].toUpperCase()}${hue.slice(1)}`;
  colors[hue] = [30 + index, 39];
  colors[background] = [40 + index, 49];
  colors[`${hue}Bright`] = [90 + index, 39];
  colors[`${background}Bright`] = [100 + index, 49];
});

const styles = {
  __proto__: null,
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: 'red',
  module: 'underline',
};

function colorize(text, style) {
  const codes = colors[styles[style]];
  return codes === undefined ? text : `${ESCAPE}[${codes[0]}m${text}${ESCAPE}[${codes[1]}m`;
}

function stripVTControlCharacters(str) {
  if (typeof str !== 'string') require('internal/validate').validateString(str, 'str');
  return str.includes(ESCAPE) || str.includes('\u009b') ? str.replace(CONTROL_SEQUENCE, '') : str;
}

function widthOf(text) {
  let width = 0;
  for (const character of stripVTControlCharacters(text).normalize()) {
    if (character >= ' ' && character <= '~') width += 1;
    else if (WIDE.test(character) || EMOJI.test(character)) width += 2;
    else if (!INVISIBLE.test(character)) width += 1;
  }
  return width;
}

module.exports = { colorize, colors, stripVTControlCharacters, styles, widthOf };
