// One walk over a value: it tracks depth, indentation and cycles, and fills in the outlines.
'use strict';

const Identity = require('internal/inspect/identity');
const { layOut } = require('internal/inspect/layout');
const outlines = require('internal/inspect/outlines');
const { escape, isIdentifier, quote, showPrimitive } = require('internal/inspect/primitives');

const { internals, kindOf } = binding('inspect');
const { propertyIsEnumerable } = Object.prototype;

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
/** Shared references can make output grow exponentially. Past this, objects are only named. */
const MOST_CHARACTERS = 2 ** 27;

const isObject = (value) => Object(value) === value;

/** The nearest prototypes of the program's own classes. */
function ownClassesOf(object) {
  const prototypes = [];
  for (
    let at = Object.getPrototypeOf(object);
    at !== null && prototypes.length < 3;
    at = Object.getPrototypeOf(at)
  ) {
    const type = Object.getOwnPropertyDescriptor(at, 'constructor')?.value;
    if (
      typeof type === 'function' &&
      Function.prototype.toString.call(type).includes('[native code]')
    )
      break;
    prototypes.push(at);
  }
  return prototypes;
}

/** Any question about such an export throws, until its module has run that far. */
function isUninitialized(object, key) {
  if (kindOf(object) !== 'Module') return false;
  try {
    void object[key];
    return false;
  } catch {
    return true;
  }
}

function descriptorOf(object, key, mayInherit) {
  const owner = [object, ...(mayInherit ? ownClassesOf(object) : [])].find((at) =>
    Object.hasOwn(at, key),
  );
  return owner && Object.getOwnPropertyDescriptor(owner, key);
}

/** What showHidden adds from those: their accessors and data, but not their methods. */
function inheritedState(object) {
  const keys = new Set(ownClassesOf(object).flatMap((at) => Reflect.ownKeys(at)));
  return [...keys].filter(
    (key) =>
      !Object.hasOwn(object, key) && typeof descriptorOf(object, key, true).value !== 'function',
  );
}

module.exports = class Printer {
  #inspect;
  #ancestors = [];
  #cycleNumbers = new Map();
  #indent = 0;
  #level = 0;
  #lastOpenedLevel = 0;
  #charactersByLevel = [];
  #isExhausted = false;

  constructor(options, inspect) {
    this.options = options;
    this.itemLimit = Math.max(options.maxArrayLength ?? Infinity, 0);
    this.#inspect = inspect;
  }

  show(value) {
    if (!isObject(value)) return showPrimitive(value, this.options, this.#indent);
    let target = value;
    let kind = kindOf(target);
    while (kind === 'Proxy') {
      const parts = internals(target);
      if (parts.length === 0) return this.#special('<Revoked Proxy>');
      if (this.options.showProxy) return this.#proxy(parts);
      [target] = parts;
      kind = kindOf(target);
    }
    return this.#custom(target, value) ?? this.#cycle(target) ?? this.#object(target, kind);
  }

  nested(value, step = 2) {
    this.#indent += step;
    const text = this.show(value);
    this.#indent -= step;
    return text;
  }

  nameOnly(object) {
    return this.#inspect(object, { ...this.options, customInspect: false, depth: -1 });
  }

  indented(text) {
    return text.replaceAll('\n', `\n${' '.repeat(this.#indent)}`);
  }

  /** An entry for state that is not a property. */
  slot(name, value) {
    return `[${name}]: ${this.nested(value)}`;
  }

  lists(object, key) {
    if (isUninitialized(object, key)) return true;
    return this.options.showHidden
      ? Object.hasOwn(object, key)
      : propertyIsEnumerable.call(object, key);
  }

  keysOf(object, candidates = Reflect.ownKeys(object)) {
    return candidates.filter((key) => this.lists(object, key));
  }

  propertyValue(object, key, step) {
    const descriptor = descriptorOf(object, key, this.options.showHidden) ?? { value: object[key] };
    const { value, get, set } = descriptor;
    if (!get && !set) return this.nested(value, step);
    const label = [get && 'Getter', set && 'Setter'].filter(Boolean).join('/');
    const { getters } = this.options;
    const isCalled = get && (getters === true || getters === (set ? 'set' : 'get'));
    return isCalled
      ? this.#getterResult(label, () => get.call(object))
      : this.#special(`[${label}]`);
  }

  #getterResult(label, read) {
    let value;
    try {
      value = read();
    } catch (error) {
      return `[${label}: <Inspection threw (${this.nested(error)})>]`;
    }
    if (isObject(value)) return `${this.#special(`[${label}]`)} ${this.nested(value)}`;
    return `${this.#special(`[${label}:`)} ${this.nested(value)}${this.#special(']')}`;
  }

  #special(text) {
    return this.options.stylize(text, 'special');
  }

  get #depthLeft() {
    return this.#isExhausted ? -1 : (this.options.depth ?? Infinity) - this.#level;
  }

  #custom(target, receiver) {
    const method = this.options.customInspect ? target[CUSTOM] : undefined;
    if (typeof method !== 'function' || method === this.#inspect) return undefined;
    // A prototype holds the method for its instances, and is not one itself.
    if (Object.getOwnPropertyDescriptor(target, 'constructor')?.value?.prototype === target) {
      return undefined;
    }
    const depth = this.options.depth === null ? null : this.#depthLeft;
    const result = method.call(receiver, depth, { ...this.options }, this.#inspect);
    if (result === receiver) return undefined;
    return isObject(result) ? this.show(result) : this.indented(String(result));
  }

  #cycle(object) {
    if (!this.#ancestors.includes(object)) return undefined;
    const numbers = this.#cycleNumbers;
    if (!numbers.has(object)) numbers.set(object, numbers.size + 1);
    return this.#special(`[Circular *${numbers.get(object)}]`);
  }

  #proxy(parts) {
    if (this.#depthLeft < 0) return this.#special('Proxy [Array]');
    const items = () => parts.map((part) => this.nested(part));
    return this.#fill(parts, { open: 'Proxy [', close: ']', keys: [], items });
  }

  #object(object, kind) {
    const identity = new Identity(object, this);
    const outlineOf = outlines[kind === 'Other' && object instanceof Error ? 'Error' : kind];
    const outline = {
      open: '{',
      close: '}',
      ...(outlineOf ?? outlines.Other)(object, identity, this),
    };
    outline.keys ??= this.keysOf(object);
    if (this.options.showHidden && this.#depthLeft >= 0)
      outline.keys.push(...inheritedState(object));
    if (outline.keys.length === 0 && (outline.items === undefined || outline.isEmpty)) {
      const { text, style, open, close } = outline;
      return text === undefined ? open + close : this.options.stylize(text, style);
    }
    if (this.#depthLeft >= 0) return this.#fill(object, outline);
    const title = identity.title(kind === 'Other' ? 'Object' : kind);
    return this.#special(identity.className === null ? title : `[${title}]`);
  }

  #fill(object, outline) {
    const level = this.#level++;
    this.#lastOpenedLevel = level;
    this.#ancestors.push(object);
    const items = outline.items?.() ?? [];
    const properties = outline.keys.map((key) => this.#property(object, key, outline));
    this.#ancestors.pop();
    this.#level--;

    const entries = this.#ordered(items, properties, outline);
    const number = this.#cycleNumbers.get(object);
    if (number !== undefined) {
      const mark = this.#special(`<ref *${number}>`);
      if (this.options.compact === true) outline.open = `${mark} ${outline.open}`;
      else outline.text = outline.text ? `${mark} ${outline.text}` : mark;
    }
    const text = layOut(
      outline,
      entries,
      this.#indent,
      this.#lastOpenedLevel - level,
      this.options,
    );
    this.#charactersByLevel[level] = (this.#charactersByLevel[level] ?? 0) + text.length;
    this.#isExhausted ||= this.#charactersByLevel[level] > MOST_CHARACTERS;
    return text;
  }

  #ordered(items, properties, { list }) {
    const { sorted } = this.options;
    if (!sorted) return items.concat(properties);
    const comparator = sorted === true ? undefined : sorted;
    return list
      ? items.concat(properties.sort(comparator))
      : items.concat(properties).sort(comparator);
  }

  #property(object, key, { list }) {
    if (isUninitialized(object, key)) return `${key}: ${this.#special('<uninitialized>')}`;
    const isDense = this.options.compact === true && !list;
    const value = this.propertyValue(object, key, isDense ? 3 : 2);
    const isBelow = isDense && value.length > this.options.breakLength;
    const gap = isBelow ? `\n${' '.repeat(this.#indent + 3)}` : ' ';
    return `${this.#label(object, key)}:${gap}${value}`;
  }

  #label(object, key) {
    const { stylize } = this.options;
    const isHidden = descriptorOf(object, key, this.options.showHidden)?.enumerable === false;
    if (typeof key === 'symbol') {
      const name = stylize(escape(String(key)), 'symbol');
      return isHidden ? `[${name}]` : name;
    }
    if (isHidden) return `[${escape(key)}]`;
    if (key === '__proto__') return "['__proto__']";
    return isIdentifier(key) ? stylize(key, 'name') : stylize(quote(key), 'string');
  }
};
