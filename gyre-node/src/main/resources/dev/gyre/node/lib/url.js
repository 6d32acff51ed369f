'use strict';

const { defineLazy } = require('internal/lazy');

const native = binding('url');
const validate = () => require('internal/validate');

const SOURCES = {
  'internal/url/legacy': ['Url', 'parse', 'resolve', 'resolveObject'],
  'internal/url/url': ['URL'],
  'internal/url/pattern': ['URLPattern'],
  'internal/url/search-params': ['URLSearchParams'],
  'internal/url/files': ['fileURLToPath', 'fileURLToPathBuffer', 'pathToFileURL'],
};
for (const [id, names] of Object.entries(SOURCES)) {
  for (const name of names) defineLazy(exports, name, () => require(id)[name]);
}

function formatStandard(url, options) {
  if (options) validate().validateObject(options, 'options');
  const [auth, fragment, search] = ['auth', 'fragment', 'search'].map(
    (key) => options?.[key] ?? true,
  );
  const copy = new (require('internal/url/url').URL)(url.href);
  if (!auth) Object.assign(copy, { username: '', password: '' });
  if (!search) copy.search = '';
  if (!fragment) copy.hash = '';
  if (!options?.unicode) return copy.href;
  const start = copy.href.indexOf(
    copy.hostname,
    copy.protocol.length + copy.username.length + copy.password.length,
  );
  return (
    copy.href.slice(0, start) +
    native.toUnicode(copy.hostname) +
    copy.href.slice(start + copy.hostname.length)
  );
}

exports.format = function format(url, options) {
  const { Url, parse } = require('internal/url/legacy');
  if (typeof url === 'string') return parse(url).format();
  if (typeof url !== 'object' || url === null) {
    throw require('internal/errors').invalidArgType(
      'urlObject',
      'one of type object or string',
      url,
    );
  }
  const isStandard = require('internal/url/url').isUrl(url);
  return isStandard ? formatStandard(url, options) : Url.prototype.format.call(url);
};

exports.domainToASCII = function domainToASCII(domain) {
  require('internal/webidl').requireArguments(arguments, 'domain');
  // It is read as in a URL, and so ends where a path, query or fragment would start.
  return native.toAscii(`${domain}`.replace(/[\t\n\r]|[/\\?#].*/gs, '')) ?? '';
};

exports.domainToUnicode = function domainToUnicode(...args) {
  return native.toUnicode(exports.domainToASCII(...args));
};

exports.urlToHttpOptions = function urlToHttpOptions(url) {
  validate().validateObject(url, 'url');
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options = { __proto__: null, ...url, protocol, hostname, hash, search, pathname };
  Object.assign(options, { path: `${pathname || ''}${search || ''}`, href });
  if (hostname?.startsWith('[')) options.hostname = hostname.slice(1, -1);
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = [username, password].map(decodeURIComponent).join(':');
  return options;
};
