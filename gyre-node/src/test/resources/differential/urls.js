// URL with its setters, URLSearchParams, domain names, and the older url and querystring.
'use strict';

const querystring = require('querystring');
const url = require('url');

process.noDeprecation = true;

const SCHEMES = 'http: http: https: HTTP: ws: ftp: file: file: mailto: blob: data: web+x: javascript:';
const HOSTS =
  'example.com EXAMPLE.com a.b. localhost faß.example βόλος.example ☃.example xn--fa-hia.example ' +
  'xn--a.example ａ。ｂ a\u200db a\u00adb אב.example 1א.example 127.0.0.1 0x7f.1 0300.0250.1 ' +
  '4294967296 1.2.3.4.5 09 a.1 [::1] [1:0:0:2::3] [::ffff:1.2.3.4] [::1 %41.example a_b -a- a..b C:';
const ODD = [..." \t\n\0\"#%&'+/:;<=>?@[\\]^`{|}~é😀", '\ud800', '%20', '%2e', '%zz', '%C3', '%2F', '%00'];
const SEGMENTS = ['a', 'b.c', '.', '..', '%2e%2E', '', 'C:', 'c|'];
const PROPERTIES = 'href protocol username password host hostname port pathname search hash';

const odd = (r, times) => (r.oneIn(times) ? r.pick(ODD) : '');
const host = (r) => odd(r, 20) + r.word(HOSTS) + odd(r, 12);
const port = (r) => r.word('80 443 21 8080 0 0080 65535 65536 8a -1') + odd(r, 12);
const pathname = (r) => r.list(0, 4, () => r.pick('////\\') + r.pick(SEGMENTS) + odd(r, 6)).join('');
const query = (r) => r.list(0, 6, () => r.pick(['a', 'b', '=', '=', '&', r.pick(ODD)])).join('');

function address(r, isWhole) {
  const maybe = (times, make) => (r.oneIn(times) ? make() : '');
  const authority = () =>
    r.pick(['//', '//', '//', '//', '/', '', '///', '\\\\']) +
    maybe(5, () => `${r.word('u u:p :p u:')}${odd(r, 3)}@`) +
    (r.oneIn(2) ? 'example.com' : host(r)) +
    maybe(4, () => `:${port(r)}`);
  return (
    odd(r, 20) +
    maybe(isWhole ? 1 : 4, () => r.word(SCHEMES)) +
    maybe(isWhole ? 1 : 4, authority) +
    pathname(r).slice(isWhole ? 0 : r.int(0, 1)) +
    maybe(3, () => `?${query(r)}`) +
    maybe(4, () => `#${query(r)}`)
  );
}

const properties = (parsed) => [...PROPERTIES.split(' '), 'origin'].map((name) => parsed[name]);

/** Node ends its process when it changes or formats a URL whose own text does not parse. */
const sound = (text) => new URL(new URL(text).href);

exports.url = (r) => {
  const args = r.oneIn(2) ? [address(r, true)] : [address(r, false), address(r, true)];
  return [args, () => properties(new URL(...args))];
};

exports['url-setter'] = (r) => {
  const [start, name] = [address(r, true), r.word(PROPERTIES)];
  const values = {
    href: address(r, true),
    protocol: r.word(SCHEMES).slice(0, r.pick([-1, 99])) + odd(r, 8),
    host: host(r) + r.pick(['', ':', `:${port(r)}`]),
    hostname: host(r),
    port: port(r),
    pathname: pathname(r).slice(r.int(0, 1)),
  };
  const value = r.oneIn(8) ? odd(r, 2) : (values[name] ?? query(r));
  return [[start, name, value], () => properties(Object.assign(sound(start), { [name]: value }))];
};

const HELPERS = {
  searchParams: (r) => [query(r)],
  domainToASCII: (r) => [host(r)],
  domainToUnicode: (r) => [host(r)],
  pathToFileURL: (r) => [`/${pathname(r)}`],
  fileURLToPath: (r) => [`file://${r.pick(['', '', 'host'])}${pathname(r)}`, { windows: r.oneIn(2) }],
  format: (r) => [address(r, true), r.options(2, { auth: [false], fragment: [false], search: [false], unicode: [true] })],
  parse: (r) => [address(r, r.oneIn(2)), r.oneIn(4), r.oneIn(4)],
  resolve: (r) => [address(r, !r.oneIn(4)), address(r, false)],
  querystring: (r) => [query(r)],
};

const CALLS = {
  ...url,
  searchParams(text) {
    const parameters = new URLSearchParams(text);
    parameters.sort();
    return [[...parameters], `${parameters}`];
  },
  format: (text, options) => url.format(sound(text), options),
  querystring: (text) => [querystring.parse(text), querystring.unescape(text), querystring.escape(text)],
};

exports['url-helper'] = (r) => {
  const name = r.pick(Object.keys(HELPERS));
  const args = HELPERS[name](r);
  return [[name, ...args], () => CALLS[name](...args)];
};
