// Headers as programs give and get them, and as lists in which names and values alternate.
'use strict';

const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateHeaderName } = require('internal/http/headers');
const { http2Error } = require('internal/http2/errors');
const { validateObject } = require('internal/validate');

const sensitiveHeaders = Symbol('sensitiveHeaders');

const setOf = (text) => new Set(text.split(/\s+/));

const OF_REQUESTS = setOf(':method :authority :scheme :path :protocol');
const OF_RESPONSES = setOf(':status');
const OF_TRAILERS = new Set();
const ABOUT_CONNECTION = setOf(
  'connection http2-settings keep-alive proxy-connection transfer-encoding upgrade',
);

/** A second one of these is refused when sent, and dropped when received. */
const SINGLE = setOf(`access-control-allow-credentials access-control-max-age
  access-control-request-method age authorization content-encoding content-language content-length
  content-location content-md5 content-range content-type date dnt etag expires from host if-match
  if-modified-since if-none-match if-range if-unmodified-since last-modified location max-forwards
  proxy-authorization range referer retry-after tk upgrade-insecure-requests user-agent
  x-content-type-options`);

const isAboutConnection = (name, value) =>
  ABOUT_CONNECTION.has(name) || (name === 'te' && value !== 'trailers');

/** The headers that a program wants to send, from an object or a flat array. */
class Outgoing {
  #entries = [];
  #sensitive;

  constructor(headers = {}) {
    if (Array.isArray(headers)) {
      if (headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
      for (let at = 0; at < headers.length; at += 2) this.add(headers[at], headers[at + 1]);
    } else {
      validateObject(headers, 'headers');
      this.#entries = Object.entries(headers);
    }
    this.#sensitive = headers[sensitiveHeaders];
    if (this.#sensitive !== undefined && !Array.isArray(this.#sensitive)) {
      throw invalidArgType('headers[http2.neverIndex]', 'an instance of Array', this.#sensitive);
    }
  }

  get(name) {
    return this.#entries.find(([key]) => key.toLowerCase() === name)?.[1];
  }

  add(name, value) {
    this.#entries.push([name, value]);
  }

  /** Returns the value that holds. */
  fill(name, value) {
    const given = this.get(name);
    if (given !== undefined && given !== null) return given;
    this.#entries = this.#entries.filter(([key]) => key.toLowerCase() !== name);
    this.add(name, value);
    return value;
  }

  /** As `sentHeaders` shows them. */
  toObject() {
    const object = { __proto__: null };
    for (const [name, value] of this.#entries) {
      object[name] = name in object ? [object[name], value].flat() : value;
    }
    if (this.#sensitive) object[sensitiveHeaders] = this.#sensitive;
    return object;
  }

  /** Checks them, and puts the pseudo-headers first. `size` is about what they take in a frame. */
  toBlock(pseudoHeaders) {
    const [pseudo, regular, seen] = [[], [], new Set()];
    for (const [key, given] of this.#entries) {
      if (given === undefined || key === '') continue;
      const name = key.toLowerCase();
      const isPseudo = name.startsWith(':');
      if (!isPseudo) validateHeaderName(name);
      else if (!pseudoHeaders.has(name)) throw http2Error('INVALID_PSEUDOHEADER', name);
      for (const value of Array.isArray(given) ? given.map(String) : [String(given)]) {
        if (seen.has(name)) throw http2Error('HEADER_SINGLE_VALUE', name);
        if (isPseudo || SINGLE.has(name)) seen.add(name);
        if (isAboutConnection(name, value)) throw http2Error('INVALID_CONNECTION_HEADERS', name);
        (isPseudo ? pseudo : regular).push(name, value);
      }
    }
    const pairs = pseudo.concat(regular);
    const sensitive = this.#sensitive?.map((name) => name.toLowerCase()) ?? [];
    return { pairs, sensitive, size: pairs.reduce((sum, text) => sum + text.length + 6, 0) };
  }
}

function received(pairs, sensitive) {
  const headers = { __proto__: null };
  for (let at = 0; at < pairs.length; at += 2) {
    const [name, value] = [pairs[at], pairs[at + 1]];
    if (name === 'set-cookie') (headers[name] ??= []).push(value);
    else if (!(name in headers)) headers[name] = name === ':status' ? Number(value) : value;
    else if (!SINGLE.has(name)) headers[name] += (name === 'cookie' ? '; ' : ', ') + value;
  }
  headers[sensitiveHeaders] = sensitive;
  return headers;
}

/** The flags of the frame, as listeners get them. */
const flagsOf = (isLast) => (isLast ? 5 : 4);

module.exports = {
  OF_REQUESTS,
  OF_RESPONSES,
  OF_TRAILERS,
  Outgoing,
  flagsOf,
  isAboutConnection,
  received,
  sensitiveHeaders,
};
