'use strict';

const { codedError } = require('internal/errors');
const { validateFunction } = require('internal/validate');
const {
  INSPECT,
  defineInterface,
  invalidThis,
  requireArguments,
  usvString,
} = require('internal/webidl');

const native = binding('url');

/** For each URLSearchParams its `pairs`, and `changed` if it belongs to a URL. */
const states = new WeakMap();

function stateOf(params) {
  if (!states.has(params)) throw invalidThis('URLSearchParams');
  return states.get(params);
}

function parse(query) {
  const decode = (text) => native.decode(text.replaceAll('+', ' '));
  return (query.startsWith('?') ? query.slice(1) : query)
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const at = pair.includes('=') ? pair.indexOf('=') : pair.length;
      return [decode(pair.slice(0, at)), decode(pair.slice(at + 1))];
    });
}

const serialize = (pairs) =>
  pairs.map((pair) => pair.map((text) => native.encodeForm(text)).join('=')).join('&');

function pairsOf(init) {
  if (Object(init) !== init) return parse(usvString(init ?? ''));
  const iterate = init[Symbol.iterator];
  if (iterate === undefined || iterate === null) {
    const keys = Reflect.ownKeys(init).filter(
      (key) => Reflect.getOwnPropertyDescriptor(init, key)?.enumerable,
    );
    return [...new Map(keys.map((key) => [usvString(key), usvString(init[key])]))];
  }
  if (typeof iterate !== 'function') {
    throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  }
  return [...init].map((item) => {
    const isIterable = Object(item) === item && typeof item[Symbol.iterator] === 'function';
    const pair = isIterable ? [...item] : [];
    if (pair.length === 2) return pair.map(usvString);
    const message = 'Each query pair must be an iterable [name, value] tuple';
    throw codedError(TypeError, 'ERR_INVALID_TUPLE', message);
  });
}

function update(state, pairs) {
  state.pairs = pairs;
  state.changed?.(() => serialize(state.pairs));
}

/** The test for a name and, if one is given, a value. */
function matcher(args) {
  requireArguments(args, 'name');
  const name = usvString(args[0]);
  const value = args[1] === undefined ? undefined : usvString(args[1]);
  return (pair) => pair[0] === name && (value === undefined || pair[1] === value);
}

function listed(title, items, options) {
  const length = items.reduce((sum, item) => sum + item.length + 2, -2);
  const isBroken = length > options.breakLength || items.some((item) => item.includes('\n'));
  return isBroken ? `${title} {\n  ${items.join(',\n  ')} }` : `${title} { ${items.join(', ')} }`;
}

class Cursor extends Iterator {
  #state;
  #select;
  #at = 0;

  constructor(params, select) {
    super();
    this.#state = stateOf(params);
    this.#select = select;
  }

  next() {
    if (Object(this) !== this || !(#state in this)) throw invalidThis('URLSearchParamsIterator');
    const done = this.#at >= this.#state.pairs.length;
    return { value: done ? undefined : this.#select(this.#state.pairs[this.#at++]), done };
  }

  [INSPECT](depth, options, inspect) {
    if (depth < 0) return options.stylize('[Object]', 'special');
    const items = this.#state.pairs.slice(this.#at).map((p) => inspect(this.#select(p), options));
    return listed('URLSearchParams Iterator', items, options);
  }
}
defineInterface(Cursor, 'URLSearchParams Iterator');

class URLSearchParams {
  constructor(init = undefined) {
    states.set(this, { pairs: pairsOf(init) });
  }

  get size() {
    return stateOf(this).pairs.length;
  }

  append(name, value) {
    const state = stateOf(this);
    requireArguments(arguments, 'name', 'value');
    state.pairs.push([usvString(name), usvString(value)]);
    update(state, state.pairs);
  }

  delete(name, value = undefined) {
    const state = stateOf(this);
    const matches = matcher(arguments.length > 0 ? [name, value] : []);
    update(
      state,
      state.pairs.filter((pair) => !matches(pair)),
    );
  }

  get(name) {
    return stateOf(this).pairs.find(matcher(arguments.length > 0 ? [name] : []))?.[1] ?? null;
  }

  getAll(name) {
    return stateOf(this)
      .pairs.filter(matcher(arguments.length > 0 ? [name] : []))
      .map((pair) => pair[1]);
  }

  has(name, value = undefined) {
    return stateOf(this).pairs.some(matcher(arguments.length > 0 ? [name, value] : []));
  }

  set(name, value) {
    const state = stateOf(this);
    requireArguments(arguments, 'name', 'value');
    const pair = [usvString(name), usvString(value)];
    const first = state.pairs.findIndex(([key]) => key === pair[0]);
    const others = state.pairs.filter(([key]) => key !== pair[0]);
    update(state, others.toSpliced(first < 0 ? others.length : first, 0, pair));
  }

  sort() {
    const state = stateOf(this);
    update(
      state,
      state.pairs.toSorted(([a], [b]) => (a > b) - (a < b)),
    );
  }

  entries() {
    return new Cursor(this, (pair) => [...pair]);
  }

  forEach(callback, self = undefined) {
    const entries = new Cursor(this, (pair) => pair);
    validateFunction(callback, 'callback');
    for (const [name, value] of entries) callback.call(self, value, name, this);
  }

  keys() {
    return new Cursor(this, (pair) => pair[0]);
  }

  values() {
    return new Cursor(this, (pair) => pair[1]);
  }

  toString() {
    return serialize(stateOf(this).pairs);
  }

  [INSPECT](depth, options, inspect) {
    const { pairs } = stateOf(this);
    if (depth < 0) return options.stylize('[Object]', 'special');
    const items = pairs.map((pair) => pair.map((text) => inspect(text, options)).join(' => '));
    return items.length > 0
      ? listed(this.constructor.name, items, options)
      : `${this.constructor.name} {}`;
  }

  [Symbol.for('gyre.clone')]() {
    throw require('internal/structured-clone').uncloneable();
  }
}
defineInterface(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});

/** Makes `params` show `query`. On each change, `changed` is given a way to get the new query. */
function bindToUrl(params, query, changed) {
  Object.assign(stateOf(params), { pairs: parse(query), changed });
  return params;
}

module.exports = { URLSearchParams, bindToUrl };
