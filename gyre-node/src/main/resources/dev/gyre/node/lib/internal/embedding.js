// The JavaScript half of calls from and to Java: what only JavaScript can make or look up.
'use strict';

const { kindOf, internals } = binding('inspect');

/** For each error that stands for a Java exception, that exception. */
const exceptions = new WeakMap();

/** By specifier, for the calls that name a module and not an object. */
const loaded = new Map();

const holdersIn = (target) =>
  [target, target.default].filter((holder) => Object(holder) === holder);
const holderOf = (target, name) =>
  holdersIn(target).find(
    (holder) =>
      name in holder &&
      !(name in Function.prototype && typeof holder === 'function' && !Object.hasOwn(holder, name)),
  );
const functionIn = (target) => holdersIn(target).find((holder) => typeof holder === 'function');
const run = (fn, self, args) =>
  kindOf(fn) === 'Class' ? new fn(...args) : Reflect.apply(fn, self, args);

/** Tells Java how `step` ends. With `now`, that cannot wait for a promise's jobs. */
function settle(step, now, fulfil, reject) {
  try {
    const value = step();
    const [state, result] = now && kindOf(value) === 'Promise' ? internals(value) : [];
    if (state === 'fulfilled') {
      fulfil(result);
    } else if (typeof value?.then === 'function') {
      Promise.resolve(value).then(fulfil, reject);
      if (state === 'rejected') reject(result);
    } else {
      fulfil(value);
    }
  } catch (error) {
    reject(error);
  }
}

/** A member that is no function is read. An interface of one method can stand for a function. */
function invoke(target, name, args) {
  const holder = holderOf(target, name);
  if (holder === undefined) return run(functionIn(target), undefined, args);
  const member = holder[name];
  if (typeof member === 'function') return run(member, holder, args);
  if (args.length === 0) return member;
  throw new TypeError(`${name} is not a function`);
}

const load = (specifier) => require('internal/main').load(specifier);

function remember(specifier, exported) {
  loaded.set(specifier, exported);
  return exported;
}

function invokeIn(specifier, name, args) {
  if (loaded.has(specifier)) return invoke(loaded.get(specifier), name, args);
  return load(specifier).then((exported) => invoke(remember(specifier, exported), name, args));
}

/** Names and values in turn. Getters are not run. */
function ownProperties(error) {
  if (Object(error) !== error) return [];
  return Object.entries(Object.getOwnPropertyDescriptors(error))
    .filter(([name, { value }]) => value !== undefined && !DESCRIBED_APART.has(name))
    .flatMap(([name, { value }]) => [name, value]);
}

const DESCRIBED_APART = new Set(['message', 'stack', 'cause']);

Object.assign(exports, {
  load(specifier, now, fulfil, reject) {
    settle(
      () => load(specifier),
      now,
      (exported) => fulfil(remember(specifier, exported)),
      reject,
    );
  },
  evaluate: (code, ...reply) => settle(() => require('internal/main').evaluate(code), ...reply),
  follow: (value, ...reply) => settle(() => value, ...reply),
  invoke: (target, name, args, ...reply) => settle(() => invoke(target, name, args), ...reply),
  invokeIn: (module, name, args, ...reply) => settle(() => invokeIn(module, name, args), ...reply),
  define: (name, exported) => require('internal/main').define(name, exported),

  /** A promise that Java will follow, and whose rejection is therefore handled. */
  handled(value) {
    const promise = Promise.resolve(value);
    promise.catch(() => {});
    return promise;
  },
  has: (target, name) => holderOf(target, name) !== undefined,
  isCallable: (target) => functionIn(target) !== undefined,

  nothing: null,
  bigint: (digits) => BigInt(digits),
  buffer: (memory) => require('buffer').Buffer.from(memory),
  date: (millis) => new Date(millis),
  set: (members) => new Set(members),
  deferred: () => Promise.withResolvers(),
  error(message, exception) {
    const error = new Error(message);
    exceptions.set(error, exception);
    return error;
  },

  members: (collection) => [...collection],
  entries: (object) => (kindOf(object) === 'Map' ? [...object] : Object.entries(object)).flat(1),

  /** The name, message, code, stack, properties, Java exception and cause. It never throws. */
  describe(thrown) {
    const text = (key) => (typeof thrown?.[key] === 'string' ? thrown[key] : undefined);
    try {
      const message =
        text('message') ?? (typeof thrown === 'string' ? thrown : require('util').inspect(thrown));
      const texts = [text('name'), message, text('code'), text('stack')];
      return [...texts, ownProperties(thrown), exceptions.get(thrown), thrown?.cause];
    } catch {
      return [null, 'A value that cannot be read was thrown', null, null, [], null, null];
    }
  },
});
