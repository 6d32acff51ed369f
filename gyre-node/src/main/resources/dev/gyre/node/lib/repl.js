'use strict';

const { Interface } = require('readline');
const { inspect, stripVTControlCharacters, types } = require('util');
const { unsupported } = require('internal/errors');
const COMMANDS = require('internal/repl/commands');
const { Recoverable, compile } = require('internal/repl/compile');
const { completions, createContext, run } = require('internal/repl/context');
const { wantsColor } = require('internal/tty/colors');
const { validateFunction } = require('internal/validate');

const CONTINUATION = '| ';
const NAME_PREFIX = 'REPL';

function evaluateJavaScript(code, context, filename, done) {
  let compiled;
  let result;
  try {
    compiled = compile(code, filename);
    result = run(compiled.script, context);
  } catch (error) {
    return done(error ?? new Error(`${error} was thrown`));
  }
  if (!compiled.awaits) return done(null, result);
  result.then(
    ([value]) => done(null, value),
    (error) => done(error ?? new Error(`${error} was thrown`)),
  );
}

/** Without the frames of the REPL itself, nor those of the input. */
function showError(error, writer) {
  if (!types.isNativeError(error)) return writer(error);
  const isOwn = new RegExp(`^\\s+at .*(${NAME_PREFIX}\\d+:|node:)`);
  const lines = stripVTControlCharacters(writer(error)).split('\n');
  const kept = lines.map((line) =>
    isOwn.test(line) ? (line.endsWith('{') ? ' {' : '') : `\n${line}`,
  );
  return kept.join('').trim();
}

class REPLServer extends Interface {
  #prompt;
  #buffered = '';
  #count = 0;
  #waiting = [];
  /** Stands for the evaluation in progress. */
  #running;
  #inputEnded = false;
  #draining = false;
  #interruptedOnce = false;

  constructor(given = {}) {
    const options = typeof given === 'string' ? { prompt: given } : given;
    if (options.breakEvalOnSigint) throw unsupported('breakEvalOnSigint');
    const { input = process.stdin, output = process.stdout, prompt = '> ' } = options;
    const completer = options.completer ?? ((line) => completions(line, this.context));
    super({ historySize: 1000, ...options, input, output, prompt, completer });
    this.#prompt = prompt;
    this.useGlobal = Boolean(options.useGlobal);
    this.useColors = options.useColors ?? (this.terminal && wantsColor(output));
    this.ignoreUndefined = Boolean(options.ignoreUndefined);
    this.eval = options.eval ?? evaluateJavaScript;
    this.writer =
      options.writer ?? ((value) => inspect(value, { colors: this.useColors, showProxy: true }));
    this.commands = { __proto__: null, ...COMMANDS };
    this.resetContext();
    this.on('line', (line) => {
      this.#waiting.push(line);
      this.#drain();
    });
    this.on('SIGINT', () => this.#interrupt());
    this.on('close', () => {
      this.#inputEnded = true;
      this.#drain();
    });
    this.displayPrompt();
  }

  setPrompt(prompt) {
    this.#prompt = prompt;
    super.setPrompt(prompt);
  }

  displayPrompt(preserveCursor) {
    super.setPrompt(this.#buffered === '' ? this.#prompt : CONTINUATION);
    this.prompt(preserveCursor);
  }

  clearBufferedCommand() {
    this.#buffered = '';
  }

  defineCommand(keyword, command) {
    const { action, help } = typeof command === 'function' ? { action: command } : command;
    validateFunction(action, 'cmd.action');
    this.commands[keyword] = { action, help };
  }

  setupHistory() {
    throw unsupported('a history file');
  }

  resetContext() {
    this.context = createContext(this.useGlobal, this.output);
    this.lines = [];
    for (const [name, field] of Object.entries({ _: 'last', _error: 'lastError' })) {
      let assigned;
      Object.defineProperty(this.context, name, {
        get: () => (assigned ? assigned.value : this[field]),
        set(value) {
          assigned = { value };
        },
        configurable: true,
      });
    }
    this.emit('reset', this.context);
  }

  /** Prints what was thrown. */
  report(error) {
    this.lastError = error;
    this.output.write(`Uncaught ${showError(error, this.writer)}\n`);
  }

  /** Runs `text`, after any unfinished input, and prints the outcome. */
  evaluate(text) {
    const code = `${this.#buffered}${text}\n`;
    const running = (this.#running = {});
    const done = (error, ...results) => {
      if (this.#running !== running) return;
      this.#running = undefined;
      this.#setRawMode(true);
      this.#buffered = error instanceof Recoverable ? code : '';
      if (error === null || error === undefined) this.#print(code, results);
      else if (this.#buffered === '') this.report(error);
      this.displayPrompt();
      this.#drain();
    };
    // Out of raw mode, Ctrl+C can still end a program that is stuck in a loop.
    this.#setRawMode(false);
    try {
      this.eval(code, this.context, `${NAME_PREFIX}${++this.#count}`, done);
    } catch (error) {
      done(error);
    } finally {
      this.#setRawMode(true);
    }
  }

  #setRawMode(raw) {
    if (this.terminal && !this.closed) this.input.setRawMode?.(raw);
  }

  #print(code, results) {
    this.lines.push(code.trimEnd());
    if (results.length === 0 || (this.ignoreUndefined && results[0] === undefined)) return;
    this.last = results[0];
    this.output.write(`${this.writer(results[0])}\n`);
  }

  /** Lines wait their turn behind an evaluation that awaits, and so does the end of the input. */
  #drain() {
    if (this.#draining) return;
    this.#draining = true;
    try {
      while (!this.#running && this.#waiting.length > 0) this.#obey(this.#waiting.shift());
    } finally {
      this.#draining = false;
    }
    if (this.#running && !this.terminal) this.pause();
    if (this.#running || !this.#inputEnded) return;
    this.#inputEnded = false;
    this.#running = {};
    this.emit('exit');
  }

  #obey(line) {
    this.#interruptedOnce = false;
    const [, keyword, rest] = /^\.([A-Za-z]\S*)\s*(.*)$/.exec(line.trim()) ?? [];
    if (keyword === 'exit') this.#waiting.length = 0;
    if (keyword !== undefined && keyword in this.commands)
      return this.commands[keyword].action.call(this, rest);
    if (this.#buffered !== '' || (keyword === undefined && line.trim() !== ''))
      return this.evaluate(line);
    if (keyword !== undefined) this.output.write('Invalid REPL keyword\n');
    this.displayPrompt();
  }

  #interrupt() {
    const isIdle = this.line === '' && this.#buffered === '' && !this.#running;
    this.clearLine();
    if (isIdle && this.#interruptedOnce) return this.close();
    if (isIdle) this.output.write('(To exit, press Ctrl+C again or Ctrl+D or type .exit)\n');
    this.#interruptedOnce = isIdle;
    this.#running = undefined;
    this.#waiting.length = 0;
    this.clearBufferedCommand();
    this.displayPrompt();
  }
}

module.exports = { REPLServer, Recoverable, start: (options) => new REPLServer(options) };
