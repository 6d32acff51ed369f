'use strict';

const DEFAULT_MAX_KEYS = 1000;

function escape(value) {
  const text = typeof value === 'object' ? String(value) : `${value}`;
  // Node takes any surrogate and the unit after it for a pair.
  const half = (base, unit) => String.fromCharCode(base | (unit.charCodeAt(0) & 0x3ff));
  const paired = text.isWellFormed()
    ? text
    : text.replace(
        /([\ud800-\udfff])(.)/gs,
        (_, high, low) => half(0xd800, high) + half(0xdc00, low),
      );
  if (paired.isWellFormed()) return encodeURIComponent(paired);
  throw require('internal/errors').codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
}

function unescapeBuffer(text, plusIsSpace) {
  const bytes = (plusIsSpace ? text.replaceAll('+', ' ') : text).replace(
    /%[\da-f]{2}/gi,
    (escaped) => String.fromCharCode(parseInt(escaped.slice(1), 16)),
  );
  return require('buffer').Buffer.from(bytes, 'latin1');
}

function unescape(text, plusIsSpace) {
  try {
    return decodeURIComponent(text);
  } catch {
    return exports.unescapeBuffer(text, plusIsSpace).toString();
  }
}

function textOf(value) {
  const hasText = ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value);
  return hasText ? `${value}` : '';
}

function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || object === null) return '';
  const chosen = options?.encodeURIComponent;
  const encode = typeof chosen === 'function' ? chosen : exports.escape;
  return Object.entries(object)
    .flatMap(([key, value]) =>
      Array.from(
        Array.isArray(value) ? value : [value],
        (one) => encode(key) + (equals || '=') + encode(textOf(one)),
      ),
    )
    .join(separator || '&');
}

/** A program's own decoder is given "%20" for a plus, and Node's stands in if it throws. */
function decoderFor(options) {
  const chosen = options?.decodeURIComponent;
  const decode = typeof chosen === 'function' ? chosen : exports.unescape;
  return (text) => {
    try {
      if (decode === unescape && !/%[\da-f]{2}/i.test(text)) return text.replaceAll('+', ' ');
      return text && decode(text.replaceAll('+', decode === unescape ? ' ' : '%20'));
    } catch {
      return unescape(text.replaceAll('+', ' '));
    }
  };
}

function parse(query, separator, equals, options) {
  const result = { __proto__: null };
  if (typeof query !== 'string' || query === '') return result;
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  const limit = maxKeys > 0 && Number.isFinite(maxKeys) ? maxKeys : undefined;
  const [between, within] = [String(separator || '&'), String(equals || '=')];
  const decode = decoderFor(options);
  for (const pair of (between === '' ? [query] : query.split(between, limit)).filter(Boolean)) {
    const at = pair.includes(within) ? pair.indexOf(within) : pair.length;
    const [key, value] = [decode(pair.slice(0, at)), decode(pair.slice(at + within.length))];
    if (Array.isArray(result[key])) result[key].push(value);
    else result[key] = key in result ? [result[key], value] : value;
  }
  return result;
}

Object.assign(exports, { unescapeBuffer, unescape, escape, stringify, parse });
Object.assign(exports, { encode: stringify, decode: parse });
