// From an import's specifier to a URL. Java searches the files; this knows the other schemes.
'use strict';

const builtins = require('internal/builtins');
const hooks = require('internal/modules/hooks');

const files = binding('modules');

const SCHEME = /^[a-z][a-z\d+.-]*:/i;

function withImporter({ code, message }, specifier, parentUrl) {
  const importer = ` while importing "${specifier}" from ${files.toPath(parentUrl)}.`;
  const told = message.replace(/(?<=package\.json):/, () => importer);
  return require('internal/errors').codedError(Error, code, told);
}

function resolveUrl(specifier, parentUrl) {
  const hasScheme = SCHEME.test(specifier);
  if (builtins.isBuiltin(specifier)) return hasScheme ? specifier : `node:${specifier}`;
  if (/^file:/i.test(specifier))
    return files.resolveImport(specifier, specifier, builtins.isBuiltin);
  if (hasScheme) return specifier;
  parentUrl ??= files.toUrl('[entry]');
  if (parentUrl.startsWith('file:')) {
    try {
      return files.resolveImport(specifier, parentUrl, builtins.isBuiltin);
    } catch (error) {
      throw error.code === 'ERR_INVALID_PACKAGE_CONFIG'
        ? withImporter(error, specifier, parentUrl)
        : error;
    }
  }
  if (/^\.{0,2}\//.test(specifier) && URL.canParse(specifier, parentUrl)) {
    return new URL(specifier, parentUrl).href;
  }
  throw require('internal/errors').codedError(
    TypeError,
    'ERR_UNSUPPORTED_RESOLVE_REQUEST',
    `Failed to resolve module specifier "${specifier}" from "${parentUrl}": ` +
      'Invalid relative URL or base scheme is not hierarchical.',
  );
}

/** What a hook is told of the format before the module is read. */
function declaredFormat(url) {
  if (url.startsWith('node:')) return 'builtin';
  if (!url.startsWith('file:')) return undefined;
  const format = require('internal/modules/formats').declared(files.toPath(url));
  return ['addon', 'typescript', 'unknown'].includes(format) ? undefined : format;
}

/** What follows the last hook. */
exports.resolveForHook = function resolveForHook(specifier, { parentURL }) {
  const url = resolveUrl(specifier, parentURL);
  return { url, format: declaredFormat(url) };
};

/** Gives `{ url }`, and a `format` too if a hook names one. */
exports.resolve = function resolve(specifier, parentURL, importAttributes) {
  if (!hooks.any()) return { url: resolveUrl(specifier, parentURL) };
  const context = { conditions: files.conditions('import'), importAttributes, parentURL };
  return hooks.resolve(specifier, context, exports.resolveForHook);
};
