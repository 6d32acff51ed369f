// Earlier lines, newest first. They live in the interface's `history`, which programs may change.
'use strict';

class History {
  #rl;
  #index = -1;
  /** What was typed before browsing began. Only lines that start with it are offered. */
  #typed = '';

  constructor(rl) {
    this.#rl = rl;
  }

  add(line) {
    const { history, historySize, removeHistoryDuplicates } = this.#rl;
    this.stopBrowsing();
    if (historySize === 0 || line.trim() === '') return;
    const duplicate = history.indexOf(line);
    if (duplicate === 0 || (duplicate > 0 && removeHistoryDuplicates)) history.splice(duplicate, 1);
    if (history.unshift(line) > historySize) history.pop();
    this.#rl.emit('history', history);
  }

  /** The line one `step` further back, or forward if that is negative. */
  browse(step) {
    const { history, line, cursor } = this.#rl;
    if (this.#index < 0 && step < 0) return line;
    if (this.#index < 0) this.#typed = line.slice(0, cursor);
    let index = this.#index + step;
    const isSkipped = (entry) => entry === line || !entry.startsWith(this.#typed);
    while (index >= 0 && index < history.length && isSkipped(history[index])) index += step;
    if (index >= history.length) return line;
    this.#index = index;
    return index < 0 ? this.#typed : history[index];
  }

  stopBrowsing() {
    this.#index = -1;
  }
}

module.exports = { History };
