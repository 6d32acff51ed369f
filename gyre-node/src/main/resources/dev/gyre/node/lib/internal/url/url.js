// The URL class. Java parses; an instance is the list of strings that came of that.
'use strict';

const {
  INSPECT,
  defineInterface,
  requireArguments,
  showFields,
  usvString,
} = require('internal/webidl');

const native = binding('url');
const PROPERTIES =
  'href origin protocol username password host hostname port pathname search hash'.split(' ');
const SEARCH = PROPERTIES.indexOf('search');

/** The blobs that createObjectURL has named. */
const blobs = new Map();

const textOf = (base) => (base === undefined ? undefined : usvString(base));

function parse(input, base) {
  const parts = native.parse(input, base);
  if (parts !== undefined) return parts;
  const details = base === undefined ? { input } : { input, base };
  throw Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL' }, details);
}

let isUrl;

class URL {
  #parts;
  #params;

  /** Set while searchParams has changes that #parts lacks, so that many appends stay linear. */
  #newQuery;

  constructor(input, base = undefined) {
    requireArguments(arguments, 'url');
    this.#parts = parse(usvString(input), textOf(base));
  }

  static parse(input, base = undefined) {
    requireArguments(arguments, 'url');
    const [text, baseText] = [usvString(input), textOf(base)];
    return URL.canParse(text, baseText) ? new URL(text, baseText) : null;
  }

  static canParse(input, base = undefined) {
    requireArguments(arguments, 'url');
    return native.parse(usvString(input), textOf(base)) !== undefined;
  }

  static createObjectURL(blob) {
    if (!(blob instanceof require('internal/blob').Blob)) {
      throw require('internal/errors').invalidArgType('obj', 'an instance of Blob', blob);
    }
    const url = `blob:nodedata:${require('crypto').randomUUID()}`;
    blobs.set(url, blob);
    return url;
  }

  static revokeObjectURL(url) {
    requireArguments(arguments, 'url');
    blobs.delete(`${url}`);
  }

  toString() {
    return this.#current()[0];
  }

  toJSON() {
    return this.#current()[0];
  }

  get searchParams() {
    return (this.#params ??= this.#bind(
      new (require('internal/url/search-params').URLSearchParams)(),
    ));
  }

  [INSPECT](depth, options) {
    const names = PROPERTIES.toSpliced(-1, 0, 'searchParams');
    return showFields(this, Object.fromEntries(names.map((n) => [n, this[n]])), depth, options);
  }

  #bind(params) {
    const changed = (query) => (this.#newQuery = query);
    return require('internal/url/search-params').bindToUrl(params, this.#parts[SEARCH], changed);
  }

  #current() {
    if (this.#newQuery) this.#parts = native.set(this.#parts[0], 'search', this.#newQuery());
    this.#newQuery = undefined;
    return this.#parts;
  }

  static {
    isUrl = (value) => Object(value) === value && #parts in value;
    PROPERTIES.forEach((name, index) => {
      const hasQuery = name === 'href' || name === 'search';
      const accessors = {
        get [name]() {
          return (hasQuery ? this.#current() : this.#parts)[index];
        },
        set [name](value) {
          // The receiver is checked first, and the value may change this URL as it becomes text.
          void this.#parts;
          const text = usvString(value);
          const [href] = this.#current();
          this.#parts = name === 'href' ? parse(text) : native.set(href, name, text);
          if (this.#params && hasQuery) this.#bind(this.#params);
        },
      };
      const { get, set } = Object.getOwnPropertyDescriptor(accessors, name);
      const setter = name === 'origin' ? undefined : set;
      Object.defineProperty(URL.prototype, name, { get, set: setter, configurable: true });
    });
  }

  [Symbol.for('gyre.clone')]() {
    throw require('internal/structured-clone').uncloneable();
  }
}
defineInterface(URL);

module.exports = { URL, isUrl, resolveObjectURL: (url) => blobs.get(`${url}`) };
