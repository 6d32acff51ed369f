// Response, of the Fetch standard.
'use strict';

const { bodyFor } = require('internal/fetch/body');
const { Headers, copyOf, received } = require('internal/fetch/headers');
const { byteString, dictionary, needs } = require('internal/fetch/idl');
const { defineFields, defineReaders } = require('internal/fetch/readers');
const { INSPECT, defineInterface, showFields, usvString } = require('internal/webidl');

const FIELDS = ['type', 'url', 'redirected', 'status', 'statusText', 'headers'];
const SHOWN = ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type'];
const BLANK = { type: 'default', url: '', redirected: false, statusText: '', body: null };

const isRedirect = (status) => [301, 302, 303, 307, 308].includes(status);
const hasNoBody = (status) => [101, 204, 205, 304].includes(status);

function stateFor(content, options, type) {
  const init = dictionary(options, 'Response constructor');
  const status = init.status === undefined ? 200 : init.status & 0xffff;
  if (status < 200 || status > 599) {
    throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
  }
  const statusText = init.statusText === undefined ? '' : byteString(init.statusText);
  if (/[^\t -~\x80-\xff]/.test(statusText)) throw new TypeError('Invalid statusText');
  const headers = new Headers(init.headers);
  if (content === null) return { ...BLANK, status, statusText, headers };
  if (hasNoBody(status)) {
    throw new TypeError(`Response constructor: Invalid response status code ${status}`);
  }
  if (type && !headers.has('content-type')) headers.append('content-type', type);
  return { ...BLANK, status, statusText, headers, body: bodyFor(content, headers) };
}

let responseOf;

class Response {
  #state;

  static {
    responseOf = (state) => {
      const response = new Response();
      response.#state = { ...BLANK, ...state };
      return response;
    };
    defineFields(Response, (response) => response.#state, FIELDS);
    defineReaders(Response, (response) => response.#state);
  }

  static error() {
    return responseOf({ type: 'error', status: 0, headers: received([]) });
  }

  static json(data, init = undefined) {
    needs(arguments, 1, 'Response.json');
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    return responseOf(stateFor(text, init, 'application/json'));
  }

  static redirect(url, given = 302) {
    needs(arguments, 1, 'Response.redirect');
    const { href } = require('internal/fetch/request').parseUrl(usvString(url));
    const status = given & 0xffff;
    if (!isRedirect(status)) throw new RangeError(`Invalid status code ${status}`);
    return responseOf({ status, headers: received(['location', href]) });
  }

  constructor(body = null, init = undefined) {
    this.#state = stateFor(body, init);
  }

  get ok() {
    return this.#state.status >= 200 && this.#state.status < 300;
  }

  clone() {
    const { body, headers } = this.#state;
    if (body?.isUnusable) throw new TypeError('Response.clone: Body has already been consumed.');
    return responseOf({ ...this.#state, headers: copyOf(headers), body: body?.clone() ?? null });
  }

  [INSPECT](depth, options) {
    const fields = Object.fromEntries([...SHOWN, 'url'].map((name) => [name, this[name]]));
    return showFields(this, fields, depth, options);
  }

  [Symbol.for('gyre.clone')]() {
    throw require('internal/structured-clone').uncloneable();
  }
}

module.exports = { Response: defineInterface(Response), hasNoBody, isRedirect, responseOf };
