// The ES modules of `vm`, which the program links itself.
'use strict';

const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateFunction, validateObject, validateString } = require('internal/validate');
const { Code, timeoutOf } = require('internal/vm/code');
const contexts = require('internal/vm/contexts');
const { INSPECT, invalidThis, showFields } = require('internal/webidl');

const engine = binding('esm');
const native = binding('vm');

const STATUSES = {
  New: 'unlinked',
  Unlinked: 'unlinked',
  Linking: 'linking',
  Linked: 'linked',
  Evaluating: 'evaluating',
  EvaluatingAsync: 'evaluated',
  Evaluated: 'evaluated',
};

const states = new WeakMap();
/** How many modules of each scope have been given a number for a name. */
const unnamed = new WeakMap();

const fail = (code, message) => codedError(Error, `ERR_VM_MODULE_${code}`, message);
const badStatus = (expected) => fail('STATUS', `Module status must ${expected}`);
/** When it links, the engine heeds no other attribute. */
const keyOf = (specifier, { type = '' }) => `${type} ${specifier}`;

function stateOf(module) {
  if (!states.has(module)) throw invalidThis('Module');
  return states.get(module);
}

function requireModule(found) {
  if (!states.has(found)) throw fail('NOT_MODULE', 'Provided module is not an instance of Module');
  return states.get(found);
}

class State {
  /** The engine's module. */
  record;
  requests = [];
  /** By request, once the program has named them. */
  dependencies;
  isLinking = false;
  #failure;

  constructor(options) {
    validateObject(options, 'options');
    const { context, identifier } = options;
    if (context !== undefined) validateObject(context, 'context');
    this.context = context;
    this.scope = context === undefined ? native.mainScope : contexts.scopeOf(context);
    if (!this.scope) throw invalidArgType('options.context', 'an vm.Context', context);
    if (identifier !== undefined) validateString(identifier, 'options.identifier');
    const number = unnamed.get(context ?? globalThis) ?? 0;
    if (identifier === undefined) unnamed.set(context ?? globalThis, number + 1);
    this.identifier = identifier ?? `vm:module(${number})`;
  }

  get failure() {
    try {
      if (this.#failure === undefined) native.rethrowFailure(this.record);
    } catch (error) {
      this.#failure = { error };
    }
    return this.#failure;
  }

  get status() {
    if (this.failure) return 'errored';
    const status = STATUSES[native.status(this.record)];
    return status === 'unlinked' && this.isLinking ? 'linking' : status;
  }

  failWith(error) {
    this.#failure = { error };
    return error;
  }

  accept(module, specifier) {
    const other = requireModule(module);
    if (other.context !== this.context) {
      throw fail('DIFFERENT_CONTEXT', 'Linked modules must use the same context');
    }
    if (!other.failure) return other;
    const error = fail('LINK_FAILURE', `request for '${specifier}' resolved to an errored module`);
    throw Object.assign(error, { cause: other.failure.error });
  }

  setDependencies(found) {
    this.dependencies = new Map(
      this.requests.map(({ specifier, attributes }, n) => [keyOf(specifier, attributes), found[n]]),
    );
  }

  /** Asks `linker` for what this module imports, and for what those import. */
  async resolve(module, linker) {
    this.isLinking = true;
    const find = async ({ specifier, attributes }) => {
      const found = await linker(specifier, module, { attributes, assert: attributes });
      const other = this.accept(found, specifier);
      if (other.status === 'unlinked') await other.resolve(found, linker);
      return other;
    };
    try {
      this.setDependencies(await Promise.all(this.requests.map(find)));
    } catch (error) {
      throw this.failWith(error);
    }
  }

  instantiate() {
    const graph = new Set([this]);
    for (const { requests, dependencies, identifier } of graph) {
      if (dependencies === undefined && requests.length > 0) {
        const request = `request for '${requests[0].specifier}' can not be resolved`;
        throw fail('LINK_FAILURE', `${request} on module '${identifier}' that is not linked`);
      }
      dependencies?.forEach((other) => graph.add(other));
    }
    engine.load(this.record);
    native.link(this.record);
  }
}

class Module {
  constructor(options) {
    if (new.target === Module) throw new TypeError('Module is not a constructor');
    states.set(this, new State(options));
  }

  get identifier() {
    return stateOf(this).identifier;
  }

  get context() {
    return stateOf(this).context;
  }

  get status() {
    return stateOf(this).status;
  }

  get error() {
    const { failure } = stateOf(this);
    if (!failure) throw badStatus('be errored');
    return failure.error;
  }

  get namespace() {
    const { record } = stateOf(this);
    if (STATUSES[native.status(record)] === 'unlinked') {
      throw badStatus('not be unlinked or linking');
    }
    return engine.namespace(record);
  }

  async link(linker) {
    const state = stateOf(this);
    validateFunction(linker, 'linker');
    if (state.status === 'linked') throw fail('ALREADY_LINKED', 'Module has already been linked');
    if (state.status !== 'unlinked') throw badStatus('be unlinked');
    await state.resolve(this, linker);
    state.instantiate();
  }

  evaluate(options = {}) {
    try {
      const state = stateOf(this);
      const timeout = timeoutOf(options);
      if (state.failure) throw state.failure.error;
      if (state.status !== 'linked' && state.status !== 'evaluated') {
        throw badStatus('be one of linked, evaluated, or errored');
      }
      try {
        return native.evaluate(state.record, timeout);
      } catch (timedOut) {
        throw state.failWith(timedOut);
      }
    } catch (error) {
      return Promise.reject(error);
    }
  }

  [INSPECT](depth, options) {
    const { status, identifier, context } = stateOf(this);
    if (depth < 0) return `[${this.constructor.name}]`;
    return showFields(this, { status, identifier, context }, depth, {
      ...options,
      breakLength: 60,
    });
  }
}

class SourceTextModule extends Module {
  #specifiers;

  constructor(text, options = {}) {
    validateString(text, 'code');
    super(options);
    const { initializeImportMeta: describe = () => {} } = options;
    validateFunction(describe, 'options.initializeImportMeta');
    const state = stateOf(this);
    const code = new Code(text, { ...options, filename: state.identifier }, '', () => this);
    const dependency = (...request) => state.dependencies.get(keyOf(...request)).record;
    state.record = code.parseModule(state.scope, dependency, (meta) => describe(meta, this));
    const requests = native.requests(state.record).map(([specifier, given]) => {
      const attributes = Object.freeze({ __proto__: null, ...given });
      return Object.freeze({ __proto__: null, specifier, attributes, phase: 'evaluation' });
    });
    state.requests = Object.freeze(requests);
  }

  get moduleRequests() {
    return stateOf(this).requests;
  }

  get dependencySpecifiers() {
    return (this.#specifiers ??= Object.freeze(this.moduleRequests.map((each) => each.specifier)));
  }

  linkRequests(modules) {
    const state = stateOf(this);
    if (state.status !== 'unlinked') throw badStatus('be unlinked');
    if (!Array.isArray(modules)) throw invalidArgType('modules', 'an instance of Array', modules);
    const found = modules.map((module, n) => state.accept(module, state.requests[n]?.specifier));
    if (found.length !== state.requests.length) {
      const message = 'Modules to be linked must match the module requests';
      throw codedError(TypeError, 'ERR_MODULE_LINK_MISMATCH', message);
    }
    state.setDependencies(found);
  }

  instantiate() {
    const state = stateOf(this);
    if (state.status !== 'unlinked') throw badStatus('be unlinked');
    state.instantiate();
  }

  hasTopLevelAwait() {
    return native.hasTopLevelAwait(stateOf(this).record);
  }

  hasAsyncGraph() {
    const { status, record } = stateOf(this);
    if (status === 'unlinked' || status === 'linking') throw badStatus('be instantiated');
    return engine.isAsync(record);
  }
}

class SyntheticModule extends Module {
  constructor(exportNames, evaluateCallback, options = {}) {
    if (!Array.isArray(exportNames) || exportNames.some((name) => typeof name !== 'string')) {
      throw invalidArgType('exportNames', 'an Array of unique strings', exportNames);
    }
    const twice = exportNames.find((name, n) => exportNames.indexOf(name) !== n);
    if (twice !== undefined) throw invalidArgValue(`exportNames.${twice}`, twice, 'is duplicated');
    validateFunction(evaluateCallback, 'evaluateCallback');
    super(options);
    const state = stateOf(this);
    state.record = native.syntheticModule(state.scope, state.identifier, exportNames, () => {
      if (state.failure) throw state.failure.error;
      try {
        evaluateCallback.call(this);
      } catch (error) {
        throw state.failWith(error);
      }
    });
    state.instantiate();
  }

  /** It imports nothing, and so is linked from the start. */
  link() {
    stateOf(this);
  }

  setExport(name, value) {
    const { record } = stateOf(this);
    validateString(name, 'name');
    native.setExport(record, name, value);
  }
}

/** Of what an importModuleDynamically function has given. */
function namespaceOf(found) {
  if (require('util').types.isModuleNamespaceObject(found)) return found;
  const { failure } = requireModule(found);
  if (failure) throw failure.error;
  return found.namespace;
}

module.exports = { Module, SourceTextModule, SyntheticModule, namespaceOf };
