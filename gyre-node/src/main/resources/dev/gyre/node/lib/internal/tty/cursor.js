// Moving a terminal's cursor and erasing around it.
'use strict';

const { codedError, invalidArgValue } = require('internal/errors');
const { validateFunction } = require('internal/validate');

const CSI = '\u001b[';

const step = (count, back, forth) =>
  count > 0 || count < 0 ? `${CSI}${Math.abs(count)}${count < 0 ? back : forth}` : '';

const sequences = {
  cursorTo: (x, y) => (typeof y === 'number' ? `${CSI}${y + 1};${x + 1}H` : `${CSI}${x + 1}G`),
  moveCursor: (dx, dy) => step(dx, 'D', 'C') + step(dy, 'A', 'B'),
  clearLine: (direction) => `${CSI}${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => `${CSI}0J`,
};

function send(stream, text, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (stream && text !== '') return stream.write(text, callback);
  if (callback) process.nextTick(callback, null);
  return true;
}

function cursorTo(stream, x, y, callback) {
  if (typeof y === 'function') return cursorTo(stream, x, undefined, y);
  if (Number.isNaN(x)) throw invalidArgValue('x', x);
  if (Number.isNaN(y)) throw invalidArgValue('y', y);
  if (stream && typeof x !== 'number' && typeof y === 'number') {
    const message = 'Cannot set cursor row without setting its column';
    throw codedError(TypeError, 'ERR_INVALID_CURSOR_POS', message);
  }
  return send(stream, typeof x === 'number' ? sequences.cursorTo(x, y) : '', callback);
}

module.exports = {
  sequences,
  cursorTo,
  moveCursor: (stream, dx, dy, callback) => send(stream, sequences.moveCursor(dx, dy), callback),
  clearLine: (stream, direction, callback) =>
    send(stream, sequences.clearLine(direction), callback),
  clearScreenDown: (stream, callback) => send(stream, sequences.clearScreenDown(), callback),
};
