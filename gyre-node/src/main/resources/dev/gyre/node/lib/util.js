'use strict';

const { defineLazy } = require('internal/lazy');

const SOURCES = {
  'internal/inspect': ['inspect'],
  'internal/util/format': ['format', 'formatWithOptions'],
  'internal/util/functions': ['promisify', 'callbackify', 'deprecate', 'inherits'],
  'internal/util/debuglog': ['debuglog', 'debug'],
  'internal/util/call-sites': ['getCallSites'],
  'internal/util/mime': ['MIMEParams', 'MIMEType'],
  'internal/util/parse-args': ['parseArgs'],
  'internal/util/style-text': ['styleText'],
  'internal/util/system-errors': [
    'getSystemErrorMap',
    'getSystemErrorMessage',
    'getSystemErrorName',
  ],
  'internal/inspect/terminal': ['stripVTControlCharacters'],
  'internal/encoding': ['TextDecoder', 'TextEncoder'],
};
const errors = require('internal/errors');
const validate = () => require('internal/validate');

for (const [id, names] of Object.entries(SOURCES)) {
  for (const name of names) defineLazy(exports, name, () => require(id)[name]);
}
defineLazy(exports, 'types', () => require('util/types'));

exports.isArray = Array.isArray;
exports.toUSVString = (value) => `${value}`.toWellFormed();
exports._extend = (target, source) =>
  typeof source === 'object' ? Object.assign(target, source) : target;

exports.isDeepStrictEqual = (a, b, options) =>
  require('internal/assert/compare').isDeepEqual(a, b, {
    skipPrototype: options === true || options?.skipPrototype,
  });

exports.diff = function diff(actual, expected) {
  if (actual === expected) return [];
  const lists = Object.entries({ actual, expected }).map(([name, value]) => {
    if (Array.isArray(value))
      value.forEach((item, i) => validate().validateString(item, `${name}[${i}]`));
    else validate().validateString(value, name);
    return Array.isArray(value) ? value : value.split('');
  });
  return require('internal/util/diff').diff(...lists);
};

exports.parseEnv = function parseEnv(content) {
  validate().validateString(content, 'content');
  return binding('env').parse(content);
};

/** A signal that lives long must not gather the listeners of resources that are gone. */
const forgotten = new FinalizationRegistry(({ signal, listener }) =>
  signal.deref()?.removeEventListener('abort', listener.deref() ?? null),
);

exports.aborted = async function aborted(signal, resource) {
  if (typeof signal?.addEventListener !== 'function') {
    throw errors.invalidArgType('signal', 'an instance of AbortSignal', signal);
  }
  if (Object(resource) !== resource)
    throw errors.invalidArgType('resource', 'of type object', resource);
  if (signal.aborted) return;
  const { promise, resolve } = Promise.withResolvers();
  signal.addEventListener('abort', resolve, { once: true });
  forgotten.register(resource, { signal: new WeakRef(signal), listener: new WeakRef(resolve) });
  return promise;
};
