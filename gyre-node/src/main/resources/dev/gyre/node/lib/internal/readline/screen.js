// Draws an interface's prompt and line, which may wrap over several rows.
'use strict';

const { stripVTControlCharacters, widthOf } = require('internal/inspect/terminal');
const { clearScreenDown, cursorTo, moveCursor } = require('internal/tty/cursor');

/** Where the cursor stands after `text`. */
function endOf(text, { columns, tabSize }) {
  let [cols, rows] = [0, 0];
  for (const character of stripVTControlCharacters(text)) {
    const width = character === '\t' ? tabSize - (cols % tabSize) : widthOf(character);
    if (character === '\n' || cols + width > columns) [cols, rows] = [0, rows + 1];
    cols += width;
  }
  return cols >= columns ? { cols: 0, rows: rows + 1 } : { cols, rows };
}

class Screen {
  #rl;
  /** How far below the start of the prompt the cursor is. */
  #row = 0;

  constructor(rl) {
    this.#rl = rl;
  }

  positionAt(index) {
    return endOf(this.#rl.getPrompt() + this.#rl.line.slice(0, index), this.#rl);
  }

  redraw() {
    const { output, line, cursor } = this.#rl;
    const [end, target] = [this.positionAt(line.length), this.positionAt(cursor)];
    moveCursor(output, 0, -this.#row);
    cursorTo(output, 0);
    clearScreenDown(output);
    this.#rl._writeToOutput(this.#rl.getPrompt() + line);
    // A terminal wraps only when the next character comes.
    if (end.cols === 0 && end.rows > 0) this.#rl._writeToOutput(' ');
    cursorTo(output, target.cols);
    moveCursor(output, 0, target.rows - end.rows);
    this.#row = target.rows;
  }

  /** Shows `text`, which has just been added to the end of the line. */
  append(text) {
    const wraps =
      this.#rl.columns !== Infinity && this.positionAt(this.#rl.cursor).rows !== this.#row;
    if (wraps) this.redraw();
    else this.#rl._writeToOutput(text);
  }

  moveTo(index) {
    const [from, to] = [this.positionAt(this.#rl.cursor), this.positionAt(index)];
    this.#rl.cursor = index;
    if (from.rows === to.rows) moveCursor(this.#rl.output, to.cols - from.cols, 0);
    else this.redraw();
  }

  /** Leaves the line on the screen, and goes below it. */
  leave() {
    const { cursor, line } = this.#rl;
    if (cursor < line.length) this.moveTo(line.length);
    this.#rl._writeToOutput('\r\n');
    this.#rl.cursor = cursor;
    this.#row = 0;
  }
}

module.exports = { Screen };
