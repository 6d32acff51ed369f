// URLPattern. Java reads the patterns, and each component becomes a regular expression.
'use strict';

const { codedError } = require('internal/errors');
const { NAMES, SCHEMES, SPELLINGS, ofInit, ofUrl } = require('internal/url/components');
const { URL } = require('internal/url/url');
const { INSPECT, defineInterface, showFields, usvString } = require('internal/webidl');

const native = binding('url');

const DELIMITERS = { hostname: '.', ipv6: '.', pathname: '/' };

const wrongType = (message) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);

function compile(pattern, kind, ignoreCase) {
  const component = native.compilePattern(pattern, DELIMITERS[kind] ?? '', SPELLINGS[kind]);
  return { ...component, expression: new RegExp(component.source, ignoreCase ? 'vi' : 'v') };
}

const isSpecial = ({ expression }) => SCHEMES.some((scheme) => expression.test(scheme));

/** A string, or a dictionary of the members that an init has. */
function inputOf(input = {}) {
  if (typeof input === 'string') return usvString(input);
  if (typeof input !== 'object') throw wrongType('Input must be an object or a string');
  const members = [...NAMES, 'baseURL'].map((name) => [name, input?.[name]]);
  return Object.fromEntries(members.filter(([, value]) => typeof value === 'string'));
}

function initOf(input, baseURL) {
  if (typeof input !== 'string') {
    if (baseURL !== undefined) throw new TypeError('a base URL goes only with a string');
    return input;
  }
  const init = native.splitPattern(input, (protocol) => isSpecial(compile(protocol, 'protocol')));
  if (baseURL === undefined && init.protocol === undefined) {
    throw new TypeError('a relative pattern needs a base URL');
  }
  return { ...init, baseURL };
}

function compileAll(init, ignoreCase) {
  const patterns = ofInit(init, true);
  const components = {};
  for (const [index, name] of NAMES.entries()) {
    const pattern = patterns[name] ?? '*';
    let kind = name;
    if (name === 'hostname' && /^[{\\]?\[/.test(pattern) && pattern.length > 1) kind = 'ipv6';
    if (name === 'pathname' && !isSpecial(components.protocol)) kind = 'opaquePath';
    components[name] = compile(pattern, kind, ignoreCase && index >= NAMES.indexOf('pathname'));
  }
  return components;
}

/** Undefined if it is no URL. */
function componentsOf(input, baseURL) {
  if (typeof input !== 'string' && baseURL !== undefined) {
    throw codedError(TypeError, 'ERR_OPERATION_FAILED', 'A base URL goes only with a string');
  }
  try {
    return typeof input === 'string' ? ofUrl(new URL(input, baseURL)) : ofInit(input, false);
  } catch {
    return undefined;
  }
}

class URLPattern {
  #components;

  constructor(input = {}, ...more) {
    const baseURL = typeof more[0] === 'string' ? more.shift() : undefined;
    const options = more[0] ?? more[1] ?? {};
    if (typeof options !== 'object') throw wrongType('options must be an object');
    const { ignoreCase = false } = options;
    if (typeof ignoreCase !== 'boolean') throw wrongType('options.ignoreCase must be a boolean');
    const given = inputOf(input);
    try {
      this.#components = compileAll(initOf(given, baseURL), ignoreCase);
    } catch (cause) {
      const error = codedError(
        TypeError,
        'ERR_INVALID_URL_PATTERN',
        'Failed to construct URLPattern',
      );
      throw Object.assign(error, { cause });
    }
  }

  static {
    for (const name of NAMES) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#components[name].pattern;
        },
        configurable: true,
      });
    }
  }

  get hasRegExpGroups() {
    return Object.values(this.#components).some((component) => component.hasRegExpGroups);
  }

  test(input = {}, baseURL = undefined) {
    return this.#match(input, baseURL) !== null;
  }

  exec(input = {}, baseURL = undefined) {
    return this.#match(input, baseURL);
  }

  #match(given, baseURL) {
    const input = inputOf(given);
    if (baseURL !== undefined && typeof baseURL !== 'string') {
      throw wrongType('baseURL must be a string');
    }
    const url = componentsOf(input, baseURL);
    if (url === undefined) return null;
    const result = { inputs: baseURL === undefined ? [input] : [input, baseURL] };
    for (const [name, { expression, names }] of Object.entries(this.#components)) {
      const match = expression.exec(url[name] ?? '');
      if (match === null) return null;
      const groups = Object.fromEntries(names.map((key, index) => [key, match[index + 1]]));
      result[name] = { groups, input: match.input };
    }
    return result;
  }

  [INSPECT](depth, options) {
    const fields = [...NAMES, 'hasRegExpGroups'].map((name) => [name, this[name]]);
    return showFields(this, Object.fromEntries(fields), depth, options);
  }
}

module.exports = { URLPattern: defineInterface(URLPattern) };
