// Runs text in this global scope or in a new one. As in Node, that is no security boundary.
'use strict';

const { invalidArgType, invalidArgValue, unsupported } = require('internal/errors');
const { validateBoolean, validateObject, validateString } = require('internal/validate');
const { Code, USE_MAIN_CONTEXT_DEFAULT_LOADER, timeoutOf } = require('internal/vm/code');
const contexts = require('internal/vm/contexts');

const native = binding('vm');

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

const optionsFrom = (options) => (typeof options === 'string' ? { filename: options } : options);

class Script {
  #code;
  #parsed;

  constructor(code, options = {}) {
    const text = `${code}`;
    validateObject(optionsFrom(options), 'options');
    this.#code = new Code(text, optionsFrom(options), 'evalmachine.<anonymous>', () => this);
    this.#parsed = this.#code.parse();
    this.sourceMapURL = /\/\/[#@] sourceMappingURL=(\S+)\s*$/.exec(text)?.[1];
    Object.assign(this, this.#code.cacheReport);
  }

  runInThisContext(options) {
    return this.#run(native.mainScope, options);
  }

  runInContext(contextifiedObject, options) {
    return this.#run(scopeOf(contextifiedObject), options);
  }

  runInNewContext(contextObject, options) {
    return this.runInContext(newContext(contextObject, options), options);
  }

  /** The engine cannot save code, and any data that is handed back is reported as rejected. */
  createCachedData() {
    return require('buffer').Buffer.alloc(0);
  }

  #run(scope, options = {}) {
    const timeout = timeoutOf(options);
    const { displayErrors = true } = options;
    validateBoolean(displayErrors, 'options.displayErrors');
    try {
      return native.run(scope, this.#parsed, timeout);
    } catch (error) {
      if (displayErrors) this.#code.pointAt(error);
      throw error;
    }
  }
}

function isContext(object) {
  if (typeof object !== 'object' || object === null) {
    throw invalidArgType('object', 'of type object', object);
  }
  return contexts.scopeOf(object) !== undefined;
}

function scopeOf(context) {
  if (isContext(context)) return contexts.scopeOf(context);
  throw invalidArgType('contextifiedObject', 'an vm.Context', context);
}

function checkContextOptions(options, [name, origin, codeGeneration]) {
  validateObject(options, 'options');
  for (const key of [name, origin]) {
    if (options[key] !== undefined) validateString(options[key], `options.${key}`);
  }
  const { [codeGeneration]: allowed = {}, microtaskMode } = options;
  validateObject(allowed, `options.${codeGeneration}`);
  for (const key of ['strings', 'wasm']) {
    if (allowed[key] !== undefined)
      validateBoolean(allowed[key], `options.${codeGeneration}.${key}`);
  }
  if (microtaskMode !== undefined) throw unsupported('the microtaskMode option of vm');
}

function createContext(contextObject = {}, options = {}) {
  if (contextObject !== DONT_CONTEXTIFY && isContext(contextObject)) return contextObject;
  checkContextOptions(options, ['name', 'origin', 'codeGeneration']);
  return contexts.create(
    contextObject === DONT_CONTEXTIFY ? undefined : contextObject,
    options.codeGeneration,
  );
}

function newContext(contextObject, options = {}) {
  checkContextOptions(options, ['contextName', 'contextOrigin', 'contextCodeGeneration']);
  return createContext(contextObject, { codeGeneration: options.contextCodeGeneration });
}

function validateArray(value, name, validateElement) {
  if (!Array.isArray(value)) throw invalidArgType(name, 'an instance of Array', value);
  value.forEach((element, i) => validateElement(element, `${name}[${i}]`));
}

function compileFunction(text, params = [], options = {}) {
  validateString(text, 'code');
  validateArray(params, 'params', validateString);
  validateObject(options, 'options');
  const code = new Code(text, options, '', () => compiled);
  const { parsingContext, contextExtensions = [] } = options;
  const scope = parsingContext === undefined ? native.mainScope : contexts.scopeOf(parsingContext);
  if (scope === undefined) {
    throw invalidArgType('options.parsingContext', 'an instance of Context', parsingContext);
  }
  validateArray(contextExtensions, 'options.contextExtensions', validateObject);
  let compiled = native.run(scope, code.parse(params));
  if (contextExtensions.length > 0) {
    const around = contextExtensions.map((_, i) => `with (this[${i}])`).join(' ');
    const maker = code.parse([], `${around} return function (${params}) {${code.text}\n};`);
    compiled = native.run(scope, maker).call(contextExtensions);
  }
  return Object.assign(compiled, code.cacheReport);
}

/** The JVM's heap is one, so all of it counts for the program's own context. */
function measureMemory(options = {}) {
  const notice = 'vm.measureMemory is an experimental feature and might change at any time';
  require('internal/warn-once').warnOnce(notice, 'ExperimentalWarning', undefined, notice);
  validateObject(options, 'options');
  const { mode = 'summary', execution = 'default' } = options;
  if (mode !== 'summary' && mode !== 'detailed') throw invalidArgValue('options.mode', mode);
  if (execution !== 'default' && execution !== 'eager')
    throw invalidArgValue('options.execution', execution);
  if (execution === 'eager') binding('collector').collect();
  const [, used] = binding('system').heap();
  const total = { jsMemoryEstimate: used, jsMemoryRange: [0, used] };
  return Promise.resolve(mode === 'summary' ? { total } : { total, current: total, other: [] });
}

module.exports = {
  measureMemory,
  Script,
  compileFunction,
  constants: Object.freeze({ __proto__: null, USE_MAIN_CONTEXT_DEFAULT_LOADER, DONT_CONTEXTIFY }),
  createContext,
  createScript: (code, options) => new Script(code, options),
  isContext,
  runInThisContext: (code, options) =>
    new Script(code, options).runInThisContext(optionsFrom(options)),
  runInContext: (code, context, options) =>
    new Script(code, options).runInContext(context, optionsFrom(options)),
  runInNewContext: (code, context, options) =>
    new Script(code, options).runInNewContext(context, optionsFrom(options)),
};

// Jest and others take the presence of these to mean that they should use them.
if (binding('modules').flags['--experimental-vm-modules']) {
  const { Module, SourceTextModule, SyntheticModule } = require('internal/vm/modules');
  Object.assign(module.exports, { Module, SourceTextModule, SyntheticModule });
}
