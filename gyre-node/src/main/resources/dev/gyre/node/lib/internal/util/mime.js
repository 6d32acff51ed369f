// util.MIMEType and util.MIMEParams.
'use strict';

const { codedError } = require('internal/errors');

const native = binding('web');

const { firstNonToken } = binding('http');

const NOT_QUOTABLE = /[^\t -~\x80-\xff]/;

function invalid(part, text, at) {
  const message = `The MIME syntax for a ${part} in "${text}" is invalid${at < 0 ? '' : ` at ${at}`}`;
  return codedError(TypeError, 'ERR_INVALID_MIME_SYNTAX', message);
}

function token(given, part, whole = given) {
  const text = `${given}`;
  const at = firstNonToken(text);
  if (at >= 0 || text === '') throw invalid(part, whole, at);
  return text;
}

/** Throws for the half of a malformed type that is at fault. */
function refuse(text) {
  const [type, subtype] = text.trimStart().split(/\/(.*)/s);
  if (subtype === undefined) throw invalid('type', text, -1);
  token(type, 'type', text);
  throw invalid('subtype', text, firstNonToken(subtype.split(';', 1)[0].trimEnd()));
}

class MIMEParams {
  #values = new Map();

  delete(name) {
    this.#values.delete(name);
  }

  get(name) {
    return this.#values.get(name) ?? null;
  }

  has(name) {
    return this.#values.has(name);
  }

  set(name, given) {
    const key = token(name, 'parameter name');
    const value = `${given}`;
    const at = value.search(NOT_QUOTABLE);
    if (at >= 0) throw invalid('parameter value', value, at);
    this.#values.set(key, value);
  }

  entries() {
    return this.#values.entries();
  }

  keys() {
    return this.#values.keys();
  }

  values() {
    return this.#values.values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return Array.from(this.#values, (pair) => native.mediaParameter(...pair)).join(';');
  }

  toJSON() {
    return this.toString();
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  constructor(input) {
    const text = `${input}`;
    const { essence, parameters } = native.mediaType(text) ?? refuse(text);
    [this.#type, this.#subtype] = essence.split('/');
    for (const [name, value] of parameters) this.#params.set(name, value);
  }

  get type() {
    return this.#type;
  }

  set type(given) {
    this.#type = token(given, 'type').toLowerCase();
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(given) {
    this.#subtype = token(given, 'subtype').toLowerCase();
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    return [this.essence, `${this.#params}`].filter(Boolean).join(';');
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
