// url.parse, url.format and url.resolve, which are older and more lenient than the URL Standard.
'use strict';

const { codedError } = require('internal/errors');
const { changesFor, isSlashed } = require('internal/url/references');
const { validateString } = require('internal/validate');

const querystring = () => require('querystring');
const FIELDS =
  'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');

const escaped = (character) =>
  `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
const cutAt = (text, mark) => {
  const at = text.indexOf(mark);
  return at < 0 ? [text, null] : [text.slice(0, at), text.slice(at)];
};
const invalidUrl = (input) =>
  Object.assign(codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input });

function Url() {
  for (const field of FIELDS) this[field] = null;
}

function asciiHostname(name, input) {
  if (/^\[.*\]$/s.test(name)) {
    if (/[\0\t\n\r #%/<>?@\\^|]/.test(name)) throw invalidUrl(input);
    return name.toLowerCase();
  }
  const isPlain = /^[\0-\x7f]*$/.test(name) && !/xn--/i.test(name);
  const ascii = isPlain ? name.toLowerCase() : binding('url').mapDomain(name);
  if (ascii === undefined || /[\0 #%/:<>?@[\\\]^|]/.test(ascii)) throw invalidUrl(input);
  return ascii;
}

/** Fills in the credentials, host and port, and returns what follows them. */
function takeAuthority(url, text, input) {
  const [authority] = /^[^/?#]*/.exec(text);
  const cleaned = authority.replace(/[\t\n\r]/g, '');
  const at = cleaned.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(cleaned.slice(0, at));
  const [, host, stray] = /^([^ "%';<>\\^`{|}]*)(.*)$/s.exec(cleaned.slice(at + 1));
  // As in "git@host:user/repo", what is no port starts the path.
  const [, name, notPort, port] = /^(\[.*\](?=$|:\d*$)|[^:]*)(.*?)(?::(\d*))?$/s.exec(host);
  const hostname = name.length > 255 ? '' : asciiHostname(name, input);
  url.port = port || null;
  url.host = hostname + (port ? `:${port}` : '');
  url.hostname = hostname.replace(/^\[(.*)\]$/s, '$1');
  const rest = (notPort && `/${notPort}`) + stray + text.slice(authority.length);
  return hostname.startsWith('[') && !rest.startsWith('/') ? `/${rest}` : rest;
}

Url.prototype.parse = function parse(input, parseQueryString, slashesDenoteHost) {
  validateString(input, 'url');
  let rest = input
    .replace(/^[\0- \u00a0\ufeff]+/, '')
    .replace(/(?<![\0- \u00a0\ufeff])[\0- \u00a0\ufeff]+$/, '')
    .replace(/^[^?#]*/, (start) => start.replaceAll('\\', '/'));
  const isSimplePath = !slashesDenoteHost && /^\/(?!\/\/)[^#@\s]*$/.test(rest);
  const written = /^[a-z0-9.+-]+:/i.exec(rest)?.[0];
  this.protocol = written?.toLowerCase() ?? null;
  rest = rest.slice(this.protocol?.length ?? 0);
  const isScript = this.protocol === 'javascript:';
  const mayHaveHost = this.protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]+/.test(rest);
  if (mayHaveHost && !isScript && rest.startsWith('//')) {
    this.slashes = true;
    rest = takeAuthority(this, rest.slice(2), input);
  } else if (this.protocol && !isScript && !isSlashed(written)) {
    rest = takeAuthority(this, rest, input);
  }
  if (!isScript && !isSimplePath) rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, escaped);

  [rest, this.hash] = cutAt(rest, '#');
  [rest, this.search] = cutAt(rest, '?');
  this.query = this.search?.slice(1) ?? null;
  if (parseQueryString) this.query = querystring().parse(this.query);
  this.pathname = rest || (isSlashed(this.protocol) && this.hostname ? '/' : null);
  return completed(this);
};

function completed(url) {
  url.path = (url.pathname ?? '') + (url.search ?? '') || null;
  url.href = url.format();
  return url;
}

function authorityOf({ auth, host, hostname, port }) {
  const credentials = auth ? `${querystring().escape(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return credentials + host;
  if (!hostname) return '';
  const name = hostname.includes(':') && !hostname.startsWith('[') ? `[${hostname}]` : hostname;
  return credentials + name + (port ? `:${port}` : '');
}

Url.prototype.format = function format() {
  const prefixed = (mark, text) => (text && !text.startsWith(mark) ? mark + text : text || '');
  const protocol = this.protocol ? this.protocol.replace(/:?$/, ':') : '';
  const hasQuery = typeof this.query === 'object' && this.query !== null;
  const query = hasQuery ? querystring().stringify(this.query) : '';
  const search = this.search || query;
  let authority = authorityOf(this);
  let pathname = (this.pathname || '').replace(/[#?]/g, escaped);
  if (this.slashes || (isSlashed(protocol) && authority)) {
    pathname = prefixed('/', pathname);
    authority = `//${authority}`;
  } else if (protocol === 'file:') {
    authority = '//';
  }
  const tail = prefixed('?', search).replaceAll('#', '%23') + prefixed('#', this.hash);
  return protocol + authority + pathname + tail;
};

Url.prototype.resolveObject = function resolveObject(relative) {
  const to = typeof relative === 'string' ? parse(relative, false, true) : relative;
  return completed(Object.assign(new Url(), this, changesFor(this, to)));
};

Url.prototype.resolve = function resolve(relative) {
  return this.resolveObject(relative).format();
};

function parse(input, parseQueryString, slashesDenoteHost) {
  return input instanceof Url ? input : new Url().parse(input, parseQueryString, slashesDenoteHost);
}

module.exports = {
  Url,
  parse,
  resolve: (from, to) => parse(from, false, true).resolve(to),
  resolveObject: (from, to) => (from ? parse(from, false, true).resolveObject(to) : to),
};
