// The headers that fetch sends: the program's, and those it adds.
'use strict';

const { Headers } = require('internal/fetch/headers');
const { URL } = require('internal/url/url');

const CONNECTIONS_OWN = ['transfer-encoding', 'keep-alive', 'upgrade', 'expect'];

function refererFor(url, { referrer, referrerPolicy }) {
  if (!/^https?:/.test(referrer)) return undefined;
  const { origin, pathname, search, protocol } = new URL(referrer);
  const policy = referrerPolicy || 'strict-origin-when-cross-origin';
  const isSameOrigin = origin === url.origin;
  const isDowngrade = protocol === 'https:' && url.protocol !== 'https:';
  if (policy === 'no-referrer' || (policy === 'same-origin' && !isSameOrigin)) return undefined;
  if (isDowngrade && /^strict|downgrade$/.test(policy)) return undefined;
  const isCut = /^(strict-)?origin$/.test(policy) || (/cross/.test(policy) && !isSameOrigin);
  return isCut ? `${origin}/` : origin + pathname + search;
}

function lengthOf({ body, method }) {
  if (body !== null) return body.length;
  return ['POST', 'PUT', 'PATCH'].includes(method) ? 0 : undefined;
}

exports.headersFor = function headersFor(url, request) {
  const headers = new Headers(request.headers);
  const refused = CONNECTIONS_OWN.find((name) => headers.has(name));
  if (refused) {
    const fields = { name: 'InvalidArgumentError', code: 'UND_ERR_INVALID_ARG' };
    throw Object.assign(new Error(`invalid ${refused} header`), fields);
  }
  headers.delete('host');
  if (request.body === null) headers.delete('content-length');
  const skipsCaches = request.cache === 'no-store' || request.cache === 'reload';
  const length = lengthOf(request);
  const encodings = url.protocol === 'https:' ? 'br, gzip, deflate' : 'gzip, deflate';
  const defaults = {
    connection: 'keep-alive',
    accept: '*/*',
    'accept-language': '*',
    referer: refererFor(url, request),
    'sec-fetch-mode': request.mode,
    'user-agent': 'node',
    pragma: skipsCaches ? 'no-cache' : undefined,
    'cache-control': skipsCaches ? 'no-cache' : { 'no-cache': 'max-age=0' }[request.cache],
    'accept-encoding': headers.has('range') ? 'identity' : encodings,
    'content-length': length,
  };
  for (const [name, value] of Object.entries(defaults)) {
    if (value !== undefined && !headers.has(name)) headers.set(name, value);
  }
  if (request.body !== null && !headers.has('content-length')) {
    headers.set('transfer-encoding', 'chunked');
  }
  return headers;
};
