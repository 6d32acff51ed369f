// Text for `vm` with the options that describe it: checks them, parses it, and quotes it in errors.
'use strict';

const { invalidArgType } = require('internal/errors');
const { validateBoolean, validateInteger, validateString } = require('internal/validate');

const native = binding('vm');

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');

/** An offset is made of real blanks, so it is bounded and cannot be negative. */
const MAX_OFFSET = 2 ** 20;
const blanks = (blank, offset) => blank.repeat(Math.min(Math.max(offset, 0), MAX_OFFSET));

const quoted = new WeakSet();

class Code {
  constructor(text, options, defaultFilename) {
    const { filename = defaultFilename, lineOffset = 0, columnOffset = 0 } = options;
    const { cachedData, produceCachedData = false, importModuleDynamically: importer } = options;
    validateString(filename, 'options.filename');
    validateInteger(lineOffset, 'options.lineOffset', -(2 ** 31), 2 ** 31 - 1);
    validateInteger(columnOffset, 'options.columnOffset', -(2 ** 31), 2 ** 31 - 1);
    validateBoolean(produceCachedData, 'options.produceCachedData');
    if (cachedData !== undefined && !ArrayBuffer.isView(cachedData)) {
      const expected = 'an instance of Buffer, TypedArray, or DataView';
      throw invalidArgType('options.cachedData', expected, cachedData);
    }
    this.mayImport = importer === USE_MAIN_CONTEXT_DEFAULT_LOADER;
    if (!this.mayImport && importer !== undefined && typeof importer !== 'function') {
      throw invalidArgType('options.importModuleDynamically', 'of type function', importer);
    }
    this.filename = filename;
    this.text = blanks('\n', lineOffset) + blanks(' ', columnOffset) + text.replace(/^#!/, '//');
    this.cacheReport = {
      ...(cachedData !== undefined && { cachedDataRejected: true }),
      ...(produceCachedData && { cachedDataProduced: false }),
    };
  }

  /** As a script, or with `parameters` as a script whose value is a function. */
  parse(parameters, text = this.text) {
    const parse = parameters === undefined ? native.parse : native.parseFunction;
    try {
      return parse(text, this.filename, this.mayImport, parameters);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const { problem, line, column } = require('internal/parse-errors').locate(
        text,
        this.filename,
        error,
      );
      const plain = new SyntaxError(problem);
      if (line !== undefined) this.#quote(plain, line, column);
      throw plain;
    }
  }

  /** Puts the line that threw in front of the error's stack. */
  pointAt(error) {
    if (binding('inspect').kindOf(error) !== 'Error' || quoted.has(error)) return;
    const frame =
      String(error.stack)
        .split('\n')
        .find((line) => /^ +at /.test(line)) ?? '';
    const [, file, line, column] = /^ +at (?:.* \()?(.*):(\d+):(\d+)\)?$/.exec(frame) ?? [];
    if (file === this.filename) this.#quote(error, line, column - 1);
  }

  #quote(error, line, column) {
    const text = this.text.split(/\r\n|\n|\r/)[line - 1] ?? '';
    const excerpt = require('internal/parse-errors').excerpt(text, column);
    quoted.add(error);
    Reflect.set(error, 'stack', `${this.filename}:${line}\n${excerpt}\n\n${error.stack}`);
  }
}

module.exports = { Code, USE_MAIN_CONTEXT_DEFAULT_LOADER };
