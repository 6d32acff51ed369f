// fetch: schemes, redirects and integrity.
'use strict';

const { Buffer } = require('buffer');
const { Body, bodyFor } = require('internal/fetch/body');
const { Connections, current } = require('internal/fetch/dispatcher');
const { Download } = require('internal/fetch/download');
const { exchange } = require('internal/fetch/exchange');
const { received } = require('internal/fetch/headers');
const { needs } = require('internal/fetch/idl');
const { headersFor } = require('internal/fetch/outgoing-headers');
const { Request, stateOf } = require('internal/fetch/request');
const { hasNoBody, isRedirect, responseOf } = require('internal/fetch/response');
const { URL, resolveObjectURL } = require('internal/url/url');

const MOST_REDIRECTS = 20;
const BODY_HEADERS = ['encoding', 'language', 'location', 'type'].map((end) => `content-${end}`);
const CREDENTIALS = ['authorization', 'proxy-authorization', 'cookie'];

/** The standard bars the ports of protocols that could mistake a request for their own. */
const BAD_PORTS = new Set(
  `0 1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113
  115 117 119 123 135 137 139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554
  556 563 587 601 636 989 990 993 995 1719 1720 1723 2049 3659 4045 4190 5060 5061 6000 6566 6665
  6666 6667 6668 6669 6679 6697 10080`.split(/\s+/),
);

const isHttp = (url) => url.protocol === 'http:' || url.protocol === 'https:';
const withoutFragment = (url) => url.href.split('#', 1)[0];

function fromDataUrl(url) {
  const href = withoutFragment(url);
  const data = binding('web').dataUrl(href.slice('data:'.length));
  if (data === undefined) throw new Error('failed to fetch the data URL');
  const headers = received(['content-type', data.type]);
  const body = new Body({ bytes: Buffer.from(data.content) });
  return { url: href, status: 200, statusText: 'OK', headers, body };
}

function fromBlobUrl(url, { method }) {
  const blob = resolveObjectURL(withoutFragment(url));
  if (blob === undefined || method !== 'GET') throw new Error('invalid method');
  const headers = received(['content-length', `${blob.size}`, 'content-type', blob.type]);
  const body = bodyFor(blob, headers);
  return { url: withoutFragment(url), status: 200, statusText: 'OK', headers, body };
}

async function fromServer(url, request) {
  if (BAD_PORTS.has(url.port)) throw new Error('bad port');
  const dispatcher = request.dispatcher ?? current();
  const send = Connections.isOwn(dispatcher)
    ? exchange
    : require('internal/fetch/dispatched').dispatched;
  const message = await send(dispatcher, url, { ...request, headers: headersFor(url, request) });
  const { statusCode: status, statusMessage: statusText } = message;
  const headers = received(message.rawHeaders);
  try {
    const chunks = new Download(message, headers, request.signal);
    const body = request.method === 'HEAD' || hasNoBody(status) ? null : new Body({ chunks });
    return { url: withoutFragment(url), status, statusText, headers, body };
  } catch (error) {
    message.destroy();
    throw error;
  }
}

/** Changes the request into the one that the redirect asks for, and returns its URL. */
function redirect(request, from, { status, headers }) {
  // Servers put UTF-8 in this header, and the parser reads bytes.
  const url = new URL(Buffer.from(headers.get('location'), 'latin1').toString(), from);
  if (!isHttp(url)) throw new Error('URL scheme must be a HTTP(S) scheme');
  if (url.username || url.password) throw new Error('URL cannot contain credentials');
  if (status !== 303 && request.body !== null && request.body.length === undefined) {
    throw new Error('a streamed body cannot be sent again');
  }
  const becomesGet =
    status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  if (becomesGet) Object.assign(request, { method: 'GET', body: null });
  for (const name of becomesGet ? BODY_HEADERS : []) request.headers.delete(name);
  for (const name of url.origin === from.origin ? [] : CREDENTIALS) request.headers.delete(name);
  return url;
}

async function follow(request) {
  let url = new URL(request.url);
  if (url.protocol === 'data:') return fromDataUrl(url);
  if (url.protocol === 'blob:') return fromBlobUrl(url, request);
  if (!isHttp(url)) throw new Error(`fetch does not support the scheme ${url.protocol}`);
  for (let redirects = 0; ; redirects++) {
    if (request.signal?.aborted) throw request.signal.reason;
    const response = await fromServer(url, request);
    const isFollowed = request.redirect === 'follow' && response.headers.has('location');
    if (!isRedirect(response.status) || !(isFollowed || request.redirect === 'error')) {
      return { ...response, redirected: redirects > 0 };
    }
    // Once what has arrived is parsed, a short body is complete and its connection is kept.
    require('timers').setImmediate(() => response.body?.take().return());
    if (!isFollowed) throw new Error('unexpected redirect');
    if (redirects === MOST_REDIRECTS) throw new Error('redirect count exceeded');
    url = redirect(request, url, response);
  }
}

/** Only the digests of the strongest algorithm count. */
async function verified(response, integrity) {
  const digests = [...integrity.matchAll(/\b(sha(?:256|384|512))-([\w+/-]+)/g)];
  if (digests.length === 0) return response;
  const strongest = digests
    .map(([, name]) => name)
    .sort()
    .at(-1);
  const bytes = (await response.body?.readAll()) ?? Buffer.alloc(0);
  const actual = require('crypto').createHash(strongest).update(bytes).digest();
  const matches = ([, name, text]) =>
    name === strongest && actual.equals(Buffer.from(text, 'base64'));
  if (!digests.some(matches)) throw new Error('integrity mismatch');
  return { ...response, body: response.body && new Body({ bytes }) };
}

exports.fetch = async function fetch(...args) {
  needs(args, 1, 'globalThis.fetch');
  const request = stateOf(new Request(...args));
  try {
    if (request.signal?.aborted) throw request.signal.reason;
    return responseOf({
      type: 'basic',
      ...(await verified(await follow(request), request.integrity)),
    });
  } catch (cause) {
    throw request.signal?.aborted
      ? request.signal.reason
      : new TypeError('fetch failed', { cause });
  }
};
