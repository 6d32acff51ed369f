// What Tab does with the answer of an interface's completer.
'use strict';

const { widthOf } = require('internal/inspect/terminal');

const GAP = 2;

function commonPrefix(words) {
  return words.reduce((prefix, word) => {
    while (!word.startsWith(prefix)) prefix = prefix.slice(0, -1);
    return prefix;
  });
}

/** An empty word separates groups. */
function table(words, columns) {
  const width = words.reduce((widest, word) => Math.max(widest, widthOf(word)), 0) + GAP;
  const perRow = Number.isFinite(columns) ? Math.max(1, Math.floor(columns / width)) : 1;
  const rows = [[]];
  for (const word of words) {
    if (word === '') rows.push([], []);
    else if (rows.at(-1).length === perRow) rows.push([word]);
    else rows.at(-1).push(word);
  }
  const pad = (word) => word + ' '.repeat(width - widthOf(word));
  return rows.map((row) => `${row.map(pad).join('').trimEnd()}\r\n`).join('');
}

/** A completer returns its answer, promises it, or passes it to a second parameter. */
function ask(completer, text, done) {
  if (completer.length === 2) return completer(text, done);
  let answer;
  try {
    answer = completer(text);
  } catch (error) {
    return done(error);
  }
  if (typeof answer?.then === 'function') answer.then((value) => done(null, value), done);
  else done(null, answer);
}

/** Completes as far as is certain; failing that, lists the candidates if `lists`. */
exports.complete = function complete(rl, editor, lists) {
  rl.pause();
  ask(rl.completer, rl.line.slice(0, rl.cursor), (error, answer) => {
    rl.resume();
    if (error) return rl._writeToOutput(`Tab completion error: ${require('util').inspect(error)}`);
    const [candidates, stem = ''] = answer ?? [];
    const words = candidates?.filter((word) => word !== '') ?? [];
    if (words.length === 0) return;
    const certain = commonPrefix(words);
    if (certain.startsWith(stem) && certain !== stem)
      return editor.insert(certain.slice(stem.length));
    if (!stem.startsWith(certain))
      return editor.replace(rl.cursor - stem.length, rl.cursor, certain);
    if (!lists) return;
    editor.screen.leave();
    rl._writeToOutput(`${table(candidates, rl.columns)}\r\n`);
    editor.screen.redraw();
  });
};
