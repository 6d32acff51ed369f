// The components of a URL that a URLPattern tells apart: how each is spelt, and what a base lends.
'use strict';

const { URL } = require('internal/url/url');

const native = binding('url');

const NAMES = 'protocol username password hostname port pathname search hash'.split(' ');
const DEFAULT_PORTS = {
  __proto__: null,
  file: '',
  ftp: '21',
  http: '80',
  https: '443',
  ws: '80',
  wss: '443',
};

function refuse(name, text) {
  throw new TypeError(`'${text}' is not a valid ${name}`);
}

const through = (name, text) => Object.assign(new URL('https://a/'), { [name]: text })[name];

/** Each spells text that is not empty as a URL does, or throws. */
const SPELLINGS = {
  protocol: (text) => URL.parse(`${text}://a`)?.protocol.slice(0, -1) ?? refuse('protocol', text),
  username: (text) => through('username', text),
  password: (text) => through('password', text),
  hostname: (text) => require('url').domainToASCII(text) || refuse('hostname', text),
  ipv6: (text) => (/^[\da-f[\]:]*$/i.test(text) ? text.toLowerCase() : refuse('hostname', text)),
  port(text) {
    const digits = /^\d+/.exec(text.replace(/[\t\n\r]/g, ''))?.[0];
    return digits < 65536 ? `${Number(digits)}` : refuse('port', text);
  },
  // The dash keeps a leading dot from being read as a segment of its own.
  pathname: (text) =>
    text.startsWith('/') ? through('pathname', text) : through('pathname', `/-${text}`).slice(2),
  opaquePath: (text) => new URL(`a:-${text}-`).pathname.slice(1).replace(/-$/, ''),
  search: (text) => through('search', `?${text}`).slice(1),
  hash: (text) => through('hash', `#${text}`).slice(1),
};

function ofUrl(url) {
  const all = Object.fromEntries(NAMES.map((name) => [name, url[name]]));
  const { protocol, search, hash } = all;
  return { ...all, protocol: protocol.slice(0, -1), search: search.slice(1), hash: hash.slice(1) };
}

/** Those that `init` gives, after those of its base URL that come before the first of them. */
function ofInit(init, isPattern) {
  const found = {};
  const { baseURL, protocol, pathname, search, hash } = init;
  const lend = isPattern ? native.escapePattern : String;
  const base = baseURL === undefined ? undefined : ofUrl(new URL(baseURL));
  for (const name of base ? NAMES : []) {
    const isCredential = name === 'username' || name === 'password';
    const earlier = isCredential
      ? ['protocol', 'hostname', 'port', 'username', name]
      : NAMES.slice(0, NAMES.indexOf(name) + 1).filter((n) => n !== 'username' && n !== 'password');
    if (!(isCredential && isPattern) && earlier.every((other) => init[other] === undefined)) {
      found[name] = lend(base[name]);
    }
  }
  const given = {
    ...init,
    protocol: protocol?.replace(/:$/, ''),
    search: search?.replace(/^\?/, ''),
    hash: hash?.replace(/^#/, ''),
  };
  if (base?.pathname.startsWith('/') && pathname !== undefined) {
    const isAbsolute = (isPattern ? /^[\\{]?\// : /^\//).test(pathname);
    if (!isAbsolute) given.pathname = lend(base.pathname).replace(/[^/]*$/, '') + pathname;
  }
  for (const name of NAMES.filter((each) => given[each] !== undefined)) {
    const isOpaque = name === 'pathname' && found.protocol && !(found.protocol in DEFAULT_PORTS);
    const spell = SPELLINGS[isOpaque ? 'opaquePath' : name];
    found[name] = isPattern || given[name] === '' ? given[name] : spell(given[name]);
  }
  if (found.port !== undefined && found.port === DEFAULT_PORTS[found.protocol]) found.port = '';
  return found;
}

module.exports = { NAMES, SCHEMES: Object.keys(DEFAULT_PORTS), SPELLINGS, ofInit, ofUrl };
