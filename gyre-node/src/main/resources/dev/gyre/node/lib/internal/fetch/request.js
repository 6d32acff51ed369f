// Request, of the Fetch standard.
'use strict';

const { AbortSignal } = require('internal/abort');
const { bodyFor } = require('internal/fetch/body');
const { Headers } = require('internal/fetch/headers');
const { byteString, dictionary, isToken, needs } = require('internal/fetch/idl');
const { defineFields, defineReaders } = require('internal/fetch/readers');
const { URL } = require('internal/url/url');
const { INSPECT, defineInterface, showFields, usvString } = require('internal/webidl');

/** The first of each is the default. */
const CHOICES = {
  referrerPolicy: [
    '',
    'no-referrer',
    'no-referrer-when-downgrade',
    'same-origin',
    'origin',
    'strict-origin',
    'origin-when-cross-origin',
    'strict-origin-when-cross-origin',
    'unsafe-url',
  ],
  mode: ['cors', 'same-origin', 'no-cors'],
  credentials: ['same-origin', 'omit', 'include'],
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  redirect: ['follow', 'manual', 'error'],
  duplex: ['half'],
};
const DEFAULTS = {
  method: 'GET',
  destination: '',
  referrer: 'about:client',
  ...Object.fromEntries(Object.entries(CHOICES).map(([name, values]) => [name, values[0]])),
  integrity: '',
  keepalive: false,
  isReloadNavigation: false,
  isHistoryNavigation: false,
};
const FIELDS = ['method', 'url', 'headers', ...Object.keys(DEFAULTS).slice(1)];

function parseUrl(text) {
  try {
    return new URL(text);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

function targetOf(input) {
  const text = usvString(input);
  const url = parseUrl(text);
  if (!url.username && !url.password) return url.href;
  const message = 'Request cannot be constructed from a URL that includes credentials';
  throw new TypeError(`${message}: ${text}`);
}

function methodOf(given) {
  const method = byteString(given);
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(CONNECT|TRACE|TRACK)$/i.test(method)) {
    throw new TypeError(`'${method}' HTTP method is unsupported.`);
  }
  return /^(DELETE|GET|HEAD|OPTIONS|POST|PUT)$/i.test(method) ? method.toUpperCase() : method;
}

function applyChoices(state, init) {
  for (const [name, values] of Object.entries(CHOICES)) {
    if (init[name] === undefined) continue;
    state[name] = `${init[name]}`;
    if (values.includes(state[name])) continue;
    throw new TypeError(
      `Request constructor: ${state[name]} is not an accepted type. Expected one of ${values.join(', ')}.`,
    );
  }
  if (state.cache === 'only-if-cached' && state.mode !== 'same-origin') {
    throw new TypeError("'only-if-cached' can be set only with 'same-origin' mode");
  }
}

function applyBody(state, init) {
  const isGiven = init.body !== undefined && init.body !== null;
  if (!isGiven && state.body === null) return;
  if (state.method === 'GET' || state.method === 'HEAD') {
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  }
  if (!isGiven && state.body.isUnusable) {
    const message = 'Cannot construct a Request with a Request object that has already been used.';
    throw new TypeError(message);
  }
  state.body = isGiven ? bodyFor(init.body, state.headers) : state.body.handOver();
  if (isGiven && typeof init.body[Symbol.asyncIterator] === 'function' && !init.duplex) {
    throw new TypeError('RequestInit: duplex option is required when sending a body.');
  }
}

function signalOf(given) {
  if (given === null || typeof given.aborted === 'boolean') return given;
  throw new TypeError('RequestInit: Expected signal to be an instance of AbortSignal.');
}

class Request {
  #state;
  #signal;

  static {
    exports.stateOf = (request) => request.#state;
    defineFields(Request, exports.stateOf, FIELDS);
    defineReaders(Request, exports.stateOf);
  }

  constructor(input, options = undefined) {
    needs(arguments, 1, 'Request constructor');
    const init = dictionary(options, 'Request constructor');
    const state =
      #state in Object(input)
        ? { ...input.#state }
        : { ...DEFAULTS, url: targetOf(input), body: null, signal: null };
    applyChoices(state, init);
    if (init.method !== undefined) state.method = methodOf(init.method);
    if (init.referrer !== undefined) state.referrer = init.referrer && parseUrl(init.referrer).href;
    if (init.integrity !== undefined) state.integrity = `${init.integrity}`;
    if (init.keepalive !== undefined) state.keepalive = Boolean(init.keepalive);
    if (init.signal !== undefined) state.signal = signalOf(init.signal);
    state.dispatcher = init.dispatcher ?? state.dispatcher;
    state.headers = new Headers(init.headers === undefined ? state.headers : init.headers);
    applyBody(state, init);
    this.#state = state;
  }

  get signal() {
    return (this.#signal ??= AbortSignal.any(this.#state.signal ? [this.#state.signal] : []));
  }

  clone() {
    const { body, headers, url } = this.#state;
    if (body?.isUnusable) throw new TypeError('unusable');
    const copy = new Request(url);
    copy.#state = { ...this.#state, headers: new Headers(headers), body: body?.clone() ?? null };
    return copy;
  }

  [INSPECT](depth, options) {
    const names = [...FIELDS.filter((name) => name !== 'duplex'), 'signal'];
    const fields = Object.fromEntries(names.map((name) => [name, this[name]]));
    return showFields(this, fields, depth, options);
  }

  [Symbol.for('gyre.clone')]() {
    throw require('internal/structured-clone').uncloneable();
  }
}

exports.Request = defineInterface(Request);
exports.parseUrl = parseUrl;
