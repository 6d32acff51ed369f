'use strict';

const { codedError } = require('internal/errors');
const { PipeStream } = require('internal/net/pipe');
const { OutputStream } = require('internal/process/output');
const { getColorDepth, hasColors } = require('internal/tty/colors');

const native = binding('terminal');
const cursor = () => require('internal/tty/cursor');

const isatty = (fd) => Number.isInteger(fd) && fd >= 0 && fd <= 2 && native.open(fd) !== undefined;

function terminalAt(fd, allowed) {
  if (!Number.isInteger(fd) || fd < 0) {
    throw codedError(RangeError, 'ERR_INVALID_FD', `"fd" must be a positive integer: ${fd}`);
  }
  if (allowed.includes(fd) && isatty(fd)) return native.open(fd);
  const message = `TTY initialization failed: ${fd} is not a standard stream that is a terminal`;
  throw codedError(Error, 'ERR_TTY_INIT_FAILED', message);
}

class ReadStream extends PipeStream {
  #terminal;

  constructor(fd, options) {
    const terminal = terminalAt(fd, [0]);
    const settings = { highWaterMark: 0, ...options, writable: false, stopsWhenPaused: true };
    super(binding('pipes').openStdin(), settings);
    this.#terminal = terminal;
    this.isRaw = false;
    this.isTTY = true;
  }

  setRawMode(mode) {
    try {
      native.setRawMode(this.#terminal, Boolean(mode));
      this.isRaw = Boolean(mode);
    } catch (error) {
      this.emit('error', error);
    }
    return this;
  }
}

class WriteStream extends OutputStream {
  #terminal;

  constructor(fd) {
    const terminal = terminalAt(fd, [1, 2]);
    super(fd);
    this.#terminal = terminal;
    [this.columns, this.rows] = native.size(terminal);
  }

  _refreshSize() {
    const [columns, rows] = native.size(this.#terminal);
    if (columns === this.columns && rows === this.rows) return;
    Object.assign(this, { columns, rows });
    this.emit('resize');
  }

  getWindowSize() {
    return [this.columns, this.rows];
  }
}

Object.assign(WriteStream.prototype, { isTTY: true, getColorDepth, hasColors });
for (const name of ['cursorTo', 'moveCursor', 'clearLine', 'clearScreenDown']) {
  WriteStream.prototype[name] = function (...args) {
    return cursor()[name](this, ...args);
  };
}

module.exports = { isatty, ReadStream, WriteStream };
