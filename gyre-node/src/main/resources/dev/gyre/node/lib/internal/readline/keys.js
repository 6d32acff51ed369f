// Turns what a terminal sends into 'keypress' events.
'use strict';

const { StringDecoder } = require('string_decoder');

const ESC = '\u001b';
const DEFAULT_ESCAPE_MILLIS = 500;

/** What follows the escape: an introducer, parameters, and the final character unless it is late. */
const SEQUENCE = /^(\[\[|\[|O)([\d;]{0,32})([^]?)/;

const BY_LETTER = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  E: 'clear',
  F: 'end',
  H: 'home',
  P: 'f1',
  Q: 'f2',
  R: 'f3',
  S: 'f4',
};
const BY_NUMBER = {
  1: 'home',
  2: 'insert',
  3: 'delete',
  4: 'end',
  5: 'pageup',
  6: 'pagedown',
  7: 'home',
  8: 'end',
  200: 'paste-start',
  201: 'paste-end',
};
[11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24].forEach(
  (number, index) => (BY_NUMBER[number] = `f${index + 1}`),
);
const BY_CHARACTER = {
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\u007f': 'backspace',
  ' ': 'space',
  [ESC]: 'escape',
};

function sequenceKey(introducer, parameters, final) {
  const numbers = parameters.split(';');
  const isNumbered = '~^$'.includes(final);
  // xterm adds one to a mask of the modifiers.
  const mask = (Number(isNumbered ? numbers[1] : numbers.at(-1)) || 1) - 1;
  const held = (bits) => ({
    shift: Boolean(bits & 1),
    meta: Boolean(bits & 10),
    ctrl: Boolean(bits & 4),
  });
  if (isNumbered) {
    const name = BY_NUMBER[numbers[0]] ?? 'undefined';
    return {
      name,
      ...held(mask | { '~': 0, $: 1, '^': 4 }[final]),
      code: introducer + numbers[0] + final,
    };
  }
  const code = introducer + final;
  if (introducer === '[[' && 'ABCDE'.includes(final))
    return { name: `f${'ABCDE'.indexOf(final) + 1}`, code };
  if (final in BY_LETTER) return { name: BY_LETTER[final], ...held(mask), code };
  if (final === 'Z') return { name: 'tab', shift: true, code };
  // rxvt sends a small letter for an arrow with Shift or Ctrl.
  if ('abcde'.includes(final))
    return { name: BY_LETTER[final.toUpperCase()], ...held(introducer === 'O' ? 4 : 1), code };
  return { name: 'undefined', code: introducer + parameters + final };
}

function characterKey(character) {
  if (character in BY_CHARACTER) return { name: BY_CHARACTER[character] };
  if (character <= '\u001a')
    return { name: String.fromCharCode(character.charCodeAt(0) + 96), ctrl: true };
  if (!/^[\dA-Za-z]$/.test(character)) return {};
  return { name: character.toLowerCase(), shift: character !== character.toLowerCase() };
}

/** The first key in `text`, or undefined if more may follow and `isAll` is false. */
function firstKey(text, isAll) {
  const escapes = text[0] !== ESC ? 0 : text[1] === ESC ? 2 : 1;
  const rest = text.slice(escapes);
  const key = (length, traits) => ({
    sequence: text.slice(0, escapes + length),
    name: undefined,
    ctrl: false,
    meta: false,
    shift: false,
    ...traits,
  });
  if (rest === '') return isAll ? key(0, { name: 'escape', meta: true }) : undefined;
  const [whole, ...parts] = (escapes > 0 && SEQUENCE.exec(rest)) || [];
  if (parts[2]) return key(whole.length, sequenceKey(...parts));
  if (whole !== undefined && !isAll) return undefined;
  const character = String.fromCodePoint(rest.codePointAt(0));
  return key(character.length, { ...characterKey(character), meta: escapes > 0 });
}

const decoding = new WeakSet();

function emitKeypressEvents(stream, { escapeCodeTimeout = DEFAULT_ESCAPE_MILLIS } = {}) {
  if (decoding.has(stream)) return;
  decoding.add(stream);
  const decoder = new StringDecoder('utf8');
  let pending = '';
  let timer;

  function emitKeys(isAll) {
    for (let key; pending !== '' && (key = firstKey(pending, isAll));) {
      pending = pending.slice(key.sequence.length);
      if (pending !== '') pasted.add(key);
      stream.emit('keypress', key.sequence[0] === ESC ? undefined : key.sequence, key);
    }
  }

  function onData(data) {
    if (stream.listenerCount('keypress') === 0) {
      stream.removeListener('data', onData);
      stream.on('newListener', onListener);
      return;
    }
    clearTimeout(timer);
    pending += decoder.write(data);
    emitKeys(false);
    if (pending !== '') timer = setTimeout(emitKeys, escapeCodeTimeout, true);
  }

  function onListener(name) {
    if (name !== 'keypress') return;
    stream.removeListener('newListener', onListener);
    stream.on('data', onData);
  }

  if (stream.listenerCount('keypress') > 0) stream.on('data', onData);
  else stream.on('newListener', onListener);
}

/** Keys that came with more behind them. Such a tab is text, and asks for no completion. */
const pasted = new WeakSet();

module.exports = { DEFAULT_ESCAPE_MILLIS, emitKeypressEvents, pasted };
