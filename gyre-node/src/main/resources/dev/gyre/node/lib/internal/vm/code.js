// Text for `vm` with the options that describe it: checks them, parses it, and quotes it in errors.
'use strict';

const { codedError, invalidArgType, unsupported } = require('internal/errors');
const {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
  validateString,
} = require('internal/validate');

const native = binding('vm');

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');

/** An offset is made of real blanks, so it is bounded and cannot be negative. */
const MAX_OFFSET = 2 ** 20;
const blanks = (blank, offset) => blank.repeat(Math.min(Math.max(offset, 0), MAX_OFFSET));

const quoted = new WeakSet();

/** What answers the `import()` of `referrer()`, given the option importModuleDynamically. */
function importerFor(choice, referrer) {
  if (choice === USE_MAIN_CONTEXT_DEFAULT_LOADER) return require('internal/lifecycle').importModule;
  if (choice !== undefined) validateFunction(choice, 'options.importModuleDynamically');
  return async (specifier, _, attributes) => {
    if (choice === undefined) {
      const message = 'A dynamic import callback was not specified.';
      throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING', message);
    }
    if (!binding('modules').flags['--experimental-vm-modules']) {
      const message = 'A dynamic import callback was invoked without --experimental-vm-modules';
      throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG', message);
    }
    const found = choice(specifier, referrer(), { __proto__: null, ...attributes }, 'evaluation');
    return require('internal/vm/modules').namespaceOf(await found);
  };
}

/** Gives how a script or module is to be run: its time limit, if it has one. */
function timeoutOf(options) {
  validateObject(options, 'options');
  const { timeout, breakOnSigint = false } = options;
  if (timeout !== undefined) validateInteger(timeout, 'options.timeout', 1, 2 ** 32 - 1);
  validateBoolean(breakOnSigint, 'options.breakOnSigint');
  if (breakOnSigint) throw unsupported('the breakOnSigint option of vm');
  return timeout;
}

class Code {
  /** `referrer()` gives the script, function or module that the text has become. */
  constructor(text, options, defaultFilename, referrer) {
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
    this.importer = importerFor(importer, referrer);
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
    return this.#parsing(text, () => parse(text, this.filename, this.importer, parameters));
  }

  parseModule(scope, dependency, describe) {
    const { text, filename, importer } = this;
    const parse = () => native.parseModule(scope, text, filename, dependency, describe, importer);
    return this.#parsing(text, parse);
  }

  #parsing(text, parse) {
    try {
      return parse();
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

module.exports = { Code, USE_MAIN_CONTEXT_DEFAULT_LOADER, timeoutOf };
