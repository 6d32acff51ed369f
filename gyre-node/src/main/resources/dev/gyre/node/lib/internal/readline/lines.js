// Cuts chunks of input into lines, when there is no terminal.
'use strict';

const { StringDecoder } = require('string_decoder');

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;

class LineSplitter {
  #decoder = new StringDecoder('utf8');
  #partial = '';
  /** When the last chunk ended in a CR, whose LF may be in the next. */
  #returnedAt;

  /** The lines that `chunk` completes. */
  take(chunk, crlfDelay) {
    let text = this.#decoder.write(chunk);
    if (text === '') return [];
    if (text[0] === '\n' && Date.now() - this.#returnedAt <= crlfDelay) text = text.slice(1);
    this.#returnedAt = text.endsWith('\r') ? Date.now() : undefined;
    const lines = text.split(LINE_END);
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop();
    return lines;
  }

  rest() {
    return this.#partial + this.#decoder.end();
  }
}

module.exports = { LineSplitter };
