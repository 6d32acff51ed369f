'use strict';

const { defineLazy } = require('internal/lazy');
const { LineReader, ask, promiseAnswer } = require('internal/readline/interface');
const { emitKeypressEvents } = require('internal/readline/keys');
const { clearLine, clearScreenDown, cursorTo, moveCursor } = require('internal/tty/cursor');

function Interface(...args) {
  if (!(this instanceof Interface)) return new Interface(...args);
  LineReader.apply(this, args);
}
Object.setPrototypeOf(Interface, LineReader);
Object.setPrototypeOf(Interface.prototype, LineReader.prototype);

Interface.prototype.question = function question(query, options, callback) {
  const answer = typeof options === 'function' ? options : callback;
  if (typeof answer === 'function') ask(this, query, options?.signal, answer, () => {});
};
Interface.prototype.question[Symbol.for('nodejs.util.promisify.custom')] = function question(
  query,
  options,
) {
  return promiseAnswer(this, query, options);
};

const createInterface = (...args) => new Interface(...args);

module.exports = {
  Interface,
  clearLine,
  clearScreenDown,
  createInterface,
  cursorTo,
  emitKeypressEvents,
  moveCursor,
};
defineLazy(module.exports, 'promises', () => require('readline/promises'));
