// Headers, of the Fetch standard.
'use strict';

const { byteString, definePairs, isToken, needs } = require('internal/fetch/idl');
const { INSPECT, defineInterface, showFields } = require('internal/webidl');

const isSpace = (character) => ' \t\r\n'.includes(character);

function nameOf(given, method) {
  const name = byteString(given);
  if (isToken(name)) return name;
  throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
}

function valueOf(given, method) {
  const text = byteString(given);
  let [start, end] = [0, text.length];
  while (start < end && isSpace(text[start])) start++;
  while (start < end && isSpace(text[end - 1])) end--;
  const value = text.slice(start, end);
  if (!/[\0\r\n]/.test(value)) return value;
  throw new TypeError(`Headers.${method}: "${value}" is an invalid header value.`);
}

function pairsOfInit(init) {
  if (Object(init) !== init) {
    const types = 'sequence<sequence<ByteString>>, record<ByteString, ByteString>';
    throw new TypeError(
      `Headers constructor: Argument 1 could not be converted to one of: ${types}.`,
    );
  }
  if (typeof init[Symbol.iterator] !== 'function') return Object.entries(init);
  return Array.from(init, (item) => {
    const pair = Object(item) === item ? [...item] : [item];
    if (pair.length === 2) return pair;
    const expected = 'expected name/value pair to be length 2';
    throw new TypeError(`Headers constructor: ${expected}, found ${pair.length}.`);
  });
}

const joined = (key, values) => values.join(key === 'cookie' ? '; ' : ', ');

class Headers {
  /** By lower-case name, in the order of adding: the name as first given, and the values. */
  #fields = new Map();
  #sorted;
  #isImmutable = false;

  static {
    /** From the names and values of a parsed head, in turn. */
    exports.received = (raw) => {
      const headers = new Headers();
      for (let at = 0; at < raw.length; at += 2) headers.#add(raw[at], raw[at + 1]);
      headers.#isImmutable = true;
      return headers;
    };
    exports.toSend = (headers) => headers.#given().flat();
    exports.copyOf = (headers) => {
      const copy = new Headers(headers);
      copy.#isImmutable = headers.#isImmutable;
      return copy;
    };
    definePairs(Headers, (headers) => headers.#pairs());
  }

  constructor(init = undefined) {
    if (init === undefined) return;
    if (#fields in Object(init)) {
      for (const [key, { name, values }] of init.#fields) {
        this.#fields.set(key, { name, values: [...values] });
      }
      return;
    }
    for (const [name, value] of pairsOfInit(init)) {
      this.#add(nameOf(name, 'append'), valueOf(value, 'append'));
    }
  }

  append(name, value) {
    needs(arguments, 2, 'Headers.append');
    this.#add(nameOf(name, 'append'), valueOf(value, 'append'));
  }

  delete(name) {
    needs(arguments, 1, 'Headers.delete');
    this.#changing().delete(nameOf(name, 'delete').toLowerCase());
  }

  get(name) {
    needs(arguments, 1, 'Headers.get');
    const key = nameOf(name, 'get').toLowerCase();
    return this.#fields.has(key) ? joined(key, this.#fields.get(key).values) : null;
  }

  has(name) {
    needs(arguments, 1, 'Headers.has');
    return this.#fields.has(nameOf(name, 'has').toLowerCase());
  }

  set(name, value) {
    needs(arguments, 2, 'Headers.set');
    const field = { name: nameOf(name, 'set'), values: [valueOf(value, 'set')] };
    this.#changing().set(field.name.toLowerCase(), field);
  }

  getSetCookie() {
    return [...(this.#fields.get('set-cookie')?.values ?? [])];
  }

  [INSPECT](depth, options) {
    return showFields(this, Object.fromEntries(this.#given()), depth, options);
  }

  #changing() {
    if (this.#isImmutable) throw new TypeError('immutable');
    this.#sorted = undefined;
    return this.#fields;
  }

  #add(name, value) {
    const fields = this.#changing();
    const key = name.toLowerCase();
    if (fields.has(key)) fields.get(key).values.push(value);
    else fields.set(key, { name, values: [value] });
  }

  #given() {
    return Array.from(this.#fields, ([key, { name, values }]) => [name, joined(key, values)]);
  }

  #pairs() {
    return (this.#sorted ??= [...this.#fields.keys()].sort().flatMap((key) => {
      const { values } = this.#fields.get(key);
      return (key === 'set-cookie' ? values : [joined(key, values)]).map((value) => [key, value]);
    }));
  }

  [Symbol.for('gyre.clone')]() {
    throw require('internal/structured-clone').uncloneable();
  }
}

exports.Headers = defineInterface(Headers);
