// Line editing. The text and the position are the interface's `line` and `cursor`.
'use strict';

const { History } = require('internal/readline/history');
const { pasted } = require('internal/readline/keys');
const { Screen } = require('internal/readline/screen');
const { clearScreenDown, cursorTo } = require('internal/tty/cursor');

const MOST_UNDONE = 2048;
const MOST_KILLED = 32;

/** Where a motion leads from `cursor`. A word is a run of letters and digits, or of punctuation. */
const MOTIONS = {
  start: () => 0,
  end: (line) => line.length,
  left: (line, cursor) => Math.max(0, cursor - (line.codePointAt(cursor - 2) > 0xffff ? 2 : 1)),
  right: (line, cursor) =>
    Math.min(line.length, cursor + (line.codePointAt(cursor) > 0xffff ? 2 : 1)),
  wordLeft: (line, cursor) =>
    cursor - wordLength([...line.slice(0, cursor)].reverse().join(''), /^\s*(\w+|[^\w\s]+)?/),
  wordRight: (line, cursor) => cursor + wordLength(line.slice(cursor), /^(\w+|[^\w\s]+)?\s*/),
};
const wordLength = (text, pattern) => pattern.exec(text)[0].length;

/** By chord, a method of the editor and its argument. */
const COMMANDS = new Map(
  Object.entries({
    'move left': 'left C-b',
    'move right': 'right C-f',
    'move start': 'home C-a',
    'move end': 'end C-e',
    'move wordLeft': 'C-left M-b',
    'move wordRight': 'C-right M-f',
    'erase left': 'backspace C-h',
    'erase right': 'delete',
    'erase wordLeft': 'C-w C-backspace M-backspace',
    'erase wordRight': 'C-delete M-d M-delete',
    'kill start': 'C-u C-S-backspace',
    'kill end': 'C-k C-S-delete',
    'browse 1': 'up C-p',
    'browse -1': 'down C-n',
    yank: 'C-y',
    yankOlder: 'M-y',
    undo: '\u001f',
    redo: '\u001e',
    clear: 'C-l',
    interrupt: 'C-c',
    endInput: 'C-d',
    suspend: 'C-z',
  }).flatMap(([command, chords]) => chords.split(' ').map((chord) => [chord, command.split(' ')])),
);

function chordOf({ ctrl, meta, shift, name, sequence }) {
  const prefix = ctrl ? (shift ? 'C-S-' : 'C-') : meta ? 'M-' : '';
  return name === undefined ? sequence : prefix + name;
}

class Editor {
  #rl;
  #onLine;
  #history;
  #killed = [];
  #undone = [];
  #redone = [];
  #lastChord;
  #returnedAt = 0;

  constructor(rl, onLine) {
    this.#rl = rl;
    this.#onLine = onLine;
    this.#history = new History(rl);
    this.screen = new Screen(rl);
  }

  press(text, key) {
    const chord = chordOf(key);
    const previous = this.#lastChord;
    this.#lastChord = chord;
    const isPrintable = key.name === undefined && chord >= ' ';
    const [command, argument] = (!isPrintable && COMMANDS.get(chord)) || [];
    if (command !== 'browse') this.#history.stopBrowsing();
    if (command) return this[command](argument ?? previous);
    if (key.ctrl || key.meta) return;
    if (chord === 'return') this.#returnedAt = Date.now();
    const endsPair = previous === 'return' && Date.now() - this.#returnedAt <= this.#rl.crlfDelay;
    if (chord === 'return' || (chord === 'enter' && !endsPair)) {
      this.#submit();
    } else if (chord === 'tab' && this.#rl.completer && !pasted.has(key)) {
      require('internal/readline/completion').complete(this.#rl, this, previous === 'tab');
    } else if (chord !== 'enter' && typeof text === 'string') {
      text.split(/\r\n|[\n\r\u2028\u2029]/).forEach((part, index) => {
        if (index > 0) this.#submit();
        if (part !== '') this.insert(part);
      });
    }
  }

  insert(text) {
    const { line, cursor } = this.#rl;
    if (cursor < line.length) return this.replace(cursor, cursor, text);
    this.#change(line + text, line.length + text.length);
    this.screen.append(text);
  }

  replace(from, to, text) {
    const { line } = this.#rl;
    this.#change(line.slice(0, from) + text + line.slice(to), from + text.length);
    this.screen.redraw();
  }

  /** Gives up the line, and begins an empty one below it. */
  abandon() {
    this.screen.leave();
    Object.assign(this.#rl, { line: '', cursor: 0 });
    this.#undone = [];
    this.#redone = [];
  }

  move(motion) {
    this.screen.moveTo(MOTIONS[motion](this.#rl.line, this.#rl.cursor));
  }

  erase(motion) {
    const { line, cursor } = this.#rl;
    const [from, to] = [cursor, MOTIONS[motion](line, cursor)].sort((a, b) => a - b);
    if (from < to) this.replace(from, to, '');
    return line.slice(from, to);
  }

  kill(motion) {
    const text = this.erase(motion);
    if (text !== '' && text !== this.#killed[0])
      this.#killed = [text, ...this.#killed].slice(0, MOST_KILLED);
  }

  yank() {
    if (this.#killed.length > 0) this.insert(this.#killed[0]);
  }

  yankOlder(previousChord) {
    if (!['C-y', 'M-y'].includes(previousChord) || this.#killed.length < 2) return;
    const yanked = this.#killed.shift();
    this.#killed.push(yanked);
    this.replace(this.#rl.cursor - yanked.length, this.#rl.cursor, this.#killed[0]);
  }

  browse(step) {
    const line = this.#history.browse(Number(step));
    if (line !== this.#rl.line) this.replace(0, this.#rl.line.length, line);
  }

  undo() {
    this.#restore(this.#undone, this.#redone);
  }

  redo() {
    this.#restore(this.#redone, this.#undone);
  }

  clear() {
    cursorTo(this.#rl.output, 0, 0);
    clearScreenDown(this.#rl.output);
    this.screen.redraw();
  }

  interrupt() {
    if (!this.#rl.emit('SIGINT')) this.#rl.close();
  }

  endInput() {
    if (this.#rl.line === '') this.#rl.close();
    else this.erase('right');
  }

  suspend() {
    const rl = this.#rl;
    if (rl.emit('SIGTSTP') || !binding('process').ownsProcess) return;
    process.once('SIGCONT', () => {
      rl.pause();
      rl.emit('SIGCONT');
      rl.input.setRawMode?.(true);
      this.screen.redraw();
    });
    rl.input.setRawMode?.(false);
    process.kill(process.pid, 'SIGTSTP');
  }

  #submit() {
    const { line } = this.#rl;
    this.#history.add(line);
    this.abandon();
    this.#onLine(line);
  }

  #change(line, cursor) {
    const rl = this.#rl;
    if (this.#undone.push({ line: rl.line, cursor: rl.cursor }) > MOST_UNDONE) this.#undone.shift();
    Object.assign(rl, { line, cursor });
  }

  #restore(from, to) {
    if (from.length === 0) return;
    to.push({ line: this.#rl.line, cursor: this.#rl.cursor });
    Object.assign(this.#rl, from.pop());
    this.screen.redraw();
  }
}

module.exports = { Editor };
