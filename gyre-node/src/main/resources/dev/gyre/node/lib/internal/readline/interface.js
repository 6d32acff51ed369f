// What the interfaces of readline and readline/promises share. It is a plain function, as older
// packages inherit from it by calling it.
'use strict';

const EventEmitter = require('events');
const { codedError, invalidArgType, invalidArgValue, outOfRange } = require('internal/errors');
const { DEFAULT_ESCAPE_MILLIS, emitKeypressEvents } = require('internal/readline/keys');
const { LineSplitter } = require('internal/readline/lines');
const { validateInteger, validateNumber, validateString } = require('internal/validate');

const LEAST_CRLF_DELAY = 100;
const MOST_UNREAD_LINES = 1024;

const kState = Symbol('state');

function checkSignal(signal) {
  if (signal !== undefined) require('internal/abort').requireSignal(signal, 'options.signal');
}

function settingsOf(options) {
  const { input, output, completer, history = [], historySize = 30, tabSize = 8 } = options;
  const { escapeCodeTimeout = DEFAULT_ESCAPE_MILLIS } = options;
  if (completer !== undefined && typeof completer !== 'function')
    throw invalidArgValue('completer', completer);
  if (!Array.isArray(history)) throw invalidArgType('history', 'an instance of Array', history);
  validateNumber(historySize, 'historySize');
  if (!(historySize >= 0)) throw outOfRange('historySize', '>= 0', historySize);
  validateInteger(tabSize, 'tabSize', 1, 2 ** 32 - 1);
  if (!Number.isFinite(escapeCodeTimeout))
    throw invalidArgValue('input.escapeCodeTimeout', escapeCodeTimeout);
  checkSignal(options.signal);
  return {
    input,
    output,
    completer,
    history,
    historySize,
    tabSize,
    escapeCodeTimeout,
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates),
    crlfDelay: Math.max(LEAST_CRLF_DELAY, options.crlfDelay || 0),
    terminal: Boolean(options.terminal ?? output?.isTTY),
  };
}

/** Until the interface closes. */
function listen(rl, emitter, name, listener) {
  emitter.on(name, listener);
  rl[kState].cleanUps.push(() => emitter.removeListener(name, listener));
}

function receive(rl, line) {
  const answer = endQuestion(rl);
  if (answer) answer(line);
  else rl.emit('line', line);
}

/** Returns the callback of the open question, if there is one. */
function endQuestion(rl) {
  const { question } = rl[kState];
  if (question === undefined) return undefined;
  rl[kState].question = undefined;
  question.stopWatching();
  rl.setPrompt(question.earlierPrompt);
  return question.answer;
}

function feed(rl, chunk) {
  for (const line of rl[kState].splitter.take(chunk, rl.crlfDelay)) receive(rl, line);
}

function checkOpen(rl) {
  if (rl.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

function onAbort(signal, listener) {
  signal?.addEventListener('abort', listener, { once: true });
  return () => signal?.removeEventListener('abort', listener);
}

function LineReader(first, output, completer, terminal) {
  EventEmitter.call(this);
  const options = first?.input ? first : { input: first, output, completer, terminal };
  Object.assign(this, settingsOf(options), {
    line: '',
    cursor: 0,
    _prompt: options.prompt ?? '> ',
  });
  const state = { cleanUps: [], splitter: new LineSplitter() };
  Object.defineProperty(this, kState, { value: state });
  const { input } = this;
  listen(this, input, 'error', (error) => this.emit('error', error));
  listen(this, input, 'end', () => {
    const rest = this.terminal ? this.line : state.splitter.rest();
    if (rest !== '') this.emit('line', rest);
    this.close();
  });
  if (this.terminal) {
    state.editor = new (require('internal/readline/editor').Editor)(this, (line) =>
      receive(this, line),
    );
    emitKeypressEvents(input, this);
    listen(this, input, 'keypress', (text, key) => this._ttyWrite(text, key));
    if (this.output) listen(this, this.output, 'resize', () => this._refreshLine());
    input.setRawMode?.(true);
  } else {
    listen(this, input, 'data', (chunk) => feed(this, chunk));
  }
  if (options.signal?.aborted) process.nextTick(() => this.close());
  else state.cleanUps.push(onAbort(options.signal, () => this.close()));
  input.resume();
}

// The underscored methods are those that prompt libraries call or replace.
const methods = {
  get columns() {
    return this.output?.columns || Infinity;
  },

  getPrompt() {
    return this._prompt;
  },

  setPrompt(prompt) {
    this._prompt = prompt;
  },

  prompt(preserveCursor) {
    this.resume();
    if (!this.terminal || process.env.TERM === 'dumb') return this._writeToOutput(this._prompt);
    if (!preserveCursor) this.cursor = 0;
    this._refreshLine();
  },

  write(data, key) {
    checkOpen(this);
    this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else if (data !== undefined) feed(this, data);
  },

  pause() {
    if (this.paused || this.closed) return this;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },

  resume() {
    if (!this.paused || this.closed) return this;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this.input.setRawMode?.(false);
    this.closed = true;
    for (const cleanUp of this[kState].cleanUps.splice(0)) cleanUp();
    this.emit('close');
  },

  clearLine() {
    this[kState].editor?.abandon();
  },

  getCursorPos() {
    return new (require('internal/readline/screen').Screen)(this).positionAt(this.cursor);
  },

  _refreshLine() {
    this[kState].editor?.screen.redraw();
  },

  _ttyWrite(text, key) {
    this[kState].editor.press(text, key ?? {});
  },

  _writeToOutput(text) {
    validateString(text, 'stringToWrite');
    this.output?.write(text);
  },

  [Symbol.dispose]() {
    this.close();
  },

  [Symbol.asyncIterator]() {
    return (this[kState].iterator ??= linesOf(this));
  },
};
Object.setPrototypeOf(LineReader, EventEmitter);
LineReader.prototype = Object.create(
  EventEmitter.prototype,
  Object.getOwnPropertyDescriptors(methods),
);

function linesOf(rl) {
  const events = EventEmitter.on(rl, 'line', {
    close: ['close'],
    highWaterMark: MOST_UNREAD_LINES,
  });
  if (rl.closed) events.return();
  const next = events.next.bind(events);
  events.next = () => next().then(({ value, done }) => ({ value: value?.[0], done }));
  return events;
}

/** Shows `query`, and gives the next line to `answer`, unless `signal` aborts first. */
function ask(rl, query, signal, answer, aborted) {
  checkSignal(signal);
  if (signal?.aborted) return aborted();
  checkOpen(rl);
  if (rl[kState].question === undefined) {
    const stopWatching = onAbort(signal, () => {
      endQuestion(rl);
      if (rl.terminal) rl.clearLine();
      else rl._writeToOutput('\r\n');
      aborted();
    });
    rl[kState].question = { answer, stopWatching, earlierPrompt: rl.getPrompt() };
    rl.setPrompt(query);
  }
  rl.prompt();
}

function promiseAnswer(rl, query, options) {
  const signal = options?.signal;
  return new Promise((resolve, reject) =>
    ask(rl, query, signal, resolve, () => {
      const error = new Error('The operation was aborted', { cause: signal.reason });
      reject(Object.assign(error, { code: 'ABORT_ERR', name: 'AbortError' }));
    }),
  );
}

module.exports = { LineReader, ask, promiseAnswer };
