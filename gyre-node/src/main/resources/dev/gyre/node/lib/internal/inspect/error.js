// An error is shown as its stack, followed by the properties that the stack does not tell.
'use strict';

const FRAME = '\n    at ';
const FEWEST_FOLDED = 4;

function stackOf(error) {
  const { stack } = error;
  return typeof stack === 'string' && stack ? stack : Error.prototype.toString.call(error);
}

/** A subclass that does not set `name` has its parent's in the stack. */
function withClassName(stack, error, identity) {
  const name = String(error.name ?? stack.split(':', 1)[0]);
  const startsWithName = stack.startsWith(name) && ':\n'.includes(stack.charAt(name.length));
  if (!name.endsWith('Error') || !startsWithName) return stack;
  const title = identity.title(identity.className === null ? name : 'Error');
  return (title.includes(name) ? title : `${title} [${name}]`) + stack.slice(name.length);
}

/** Folds the first long run of frames that the cause, which is shown next, has too. */
function foldShared(frames, cause, stylize) {
  if (!(cause instanceof Error)) return frames;
  const theirs = stackOf(cause).split('\n');
  for (let start = 0; start < frames.length; start++) {
    const offset = theirs.indexOf(frames[start]) - start;
    let end = start;
    while (end < frames.length && frames[end] === theirs[end + offset]) end++;
    if (end - start < FEWEST_FOLDED) continue;
    const folded = end - start - 2;
    const note = stylize(`    ... ${folded} lines matching cause stack trace ...`, 'undefined');
    return frames.toSpliced(start + 1, folded, note);
  }
  return frames;
}

function keysOf(error, stack, printer) {
  const isTold = (key) =>
    ['name', 'message', 'stack'].includes(key) &&
    typeof error[key] === 'string' &&
    stack.includes(error[key]);
  const keys = new Set(
    printer.keysOf(error).filter((k) => printer.options.showHidden || !isTold(k)),
  );
  if ('cause' in error) keys.add('cause');
  if (Array.isArray(error.errors)) keys.add('errors');
  return [...keys];
}

module.exports = function outlineError(error, identity, printer) {
  const original = stackOf(error);
  const stack = withClassName(original, error, identity);
  const { message } = error;
  const messageAt = typeof message === 'string' ? stack.indexOf(message) : -1;
  const framesAt = stack.indexOf(FRAME, messageAt > 0 ? messageAt + message.length : 0);
  let text = `[${stack}]`;
  if (framesAt >= 0) {
    const frames = stack.slice(framesAt + 1).split('\n');
    const shown = foldShared(frames, error.cause, printer.options.stylize);
    text = [stack.slice(0, framesAt), ...shown].join('\n');
  }
  return { text: printer.indented(text), keys: keysOf(error, original, printer) };
};
