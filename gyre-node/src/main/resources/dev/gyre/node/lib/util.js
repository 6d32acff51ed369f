'use strict';

const { defineLazy } = require('internal/lazy');

const SOURCES = {
  'internal/inspect': ['inspect'],
  'internal/util/format': ['format', 'formatWithOptions'],
  'internal/util/functions': ['promisify', 'callbackify', 'deprecate', 'inherits'],
  'internal/util/debuglog': ['debuglog', 'debug'],
  'internal/inspect/terminal': ['stripVTControlCharacters'],
};
const UNSUPPORTED =
  'aborted diff getCallSites getSystemErrorMap getSystemErrorMessage getSystemErrorName ' +
  'isDeepStrictEqual MIMEParams MIMEType parseArgs parseEnv styleText TextDecoder TextEncoder';

for (const [id, names] of Object.entries(SOURCES)) {
  for (const name of names) defineLazy(exports, name, () => require(id)[name]);
}
defineLazy(exports, 'types', () => require('util/types'));

exports.isArray = Array.isArray;
exports.toUSVString = (value) => `${value}`.toWellFormed();
exports._extend = (target, source) =>
  typeof source === 'object' ? Object.assign(target, source) : target;

require('internal/errors').defineUnsupported(exports, 'util', UNSUPPORTED.split(' '));
