// The methods by which a program sets the header fields of an outgoing message.
'use strict';

const { codedError, invalidArgType } = require('internal/errors');
const { headersSent, invalidChar, invalidToken } = require('internal/http/errors');
const { validateString } = require('internal/validate');

const native = binding('http');

/** A Map from each name in lower case to [name, value], or null until there is a field. */
const HEADERS = Symbol('headers');

/** A Set of the names, in lower case, whose values share one line. */
const UNIQUE = Symbol('uniqueHeaders');

/** The fields that are added unless the program has removed them, and what notes that. */
const REMOVALS = new Map([
  ['connection', '_removedConnection'],
  ['content-length', '_removedContLen'],
  ['transfer-encoding', '_removedTE'],
]);

function validateHeaderName(name, label = 'Header name') {
  if (typeof name !== 'string' || !native.isToken(name)) throw invalidToken(label, name);
}

function validateHeaderValue(name, value) {
  if (value === undefined) {
    const message = `Invalid value "undefined" for header "${name}"`;
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', message);
  }
  if (!native.isText(value)) throw invalidChar('header content', name);
}

/** Checks a field, in one call to Java if it is good. */
function keyOf(name, value) {
  const key = typeof name === 'string' && value !== undefined && native.keyOfField(name, value);
  if (key) return key;
  validateHeaderName(name);
  validateHeaderValue(name, value);
  return name.toLowerCase();
}

function entryOf(message, name) {
  validateString(name, 'name');
  return message[HEADERS]?.get(name.toLowerCase());
}

const entriesOf = (message) => [...(message[HEADERS] ?? [])];

const uniqueNamesOf = (names) =>
  Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : null;

const methods = {
  setHeader(name, value) {
    if (this._header) throw headersSent('set');
    const key = keyOf(name, value);
    (this[HEADERS] ??= new Map()).set(key, [name, value]);
    return this;
  },

  setHeaders(headers) {
    if (this._header) throw headersSent('set');
    if (Array.isArray(headers) || typeof headers?.keys !== 'function' || !headers.get) {
      throw invalidArgType('headers', 'an instance of Headers or Map', headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader('set-cookie', cookies.flat());
    return this;
  },

  appendHeader(name, value) {
    if (this._header) throw headersSent('append');
    const key = keyOf(name, value);
    const entry = this[HEADERS]?.get(key);
    if (entry === undefined) return this.setHeader(name, value);
    entry[1] = [entry[1], value].flat();
    return this;
  },

  removeHeader(name) {
    validateString(name, 'name');
    if (this._header) throw headersSent('remove');
    const key = name.toLowerCase();
    if (key === 'date') this.sendDate = false;
    else if (REMOVALS.has(key)) this[REMOVALS.get(key)] = true;
    this[HEADERS]?.delete(key);
  },

  getHeader(name) {
    return entryOf(this, name)?.[1];
  },

  hasHeader(name) {
    return entryOf(this, name) !== undefined;
  },

  getHeaderNames() {
    return entriesOf(this).map(([key]) => key);
  },

  getRawHeaderNames() {
    return entriesOf(this).map(([, [name]]) => name);
  },

  getHeaders() {
    const headers = Object.create(null);
    this[HEADERS]?.forEach((entry, key) => {
      headers[key] = entry[1];
    });
    return headers;
  },
};

module.exports = {
  HEADERS,
  UNIQUE,
  methods,
  uniqueNamesOf,
  validateHeaderName,
  validateHeaderValue,
};
