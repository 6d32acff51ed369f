// Whether a file is CommonJS, an ES module or something else.
'use strict';

const files = binding('modules');
const errors = () => require('internal/errors');

const BY_EXTENSION = new Map([
  ['.cjs', 'commonjs'],
  ['.mjs', 'module'],
  ['.json', 'json'],
  ['.node', 'addon'],
  ['.wasm', 'wasm'],
  ['.ts', 'typescript'],
  ['.cts', 'typescript'],
  ['.mts', 'typescript'],
]);

exports.extensionOf = function extensionOf(filename) {
  const name = filename.slice(files.directoryOf(filename).length + 1);
  return name.lastIndexOf('.') > 0 ? name.slice(name.lastIndexOf('.')) : '';
};

/** What the extension or the package says. Undefined leaves it to the text. */
exports.declared = function declared(filename) {
  const extension = exports.extensionOf(filename);
  if (extension === '.js' || extension === '') return files.packageType(filename) || undefined;
  return BY_EXTENSION.get(extension) ?? 'unknown';
};

/** Text is an ES module if it does not parse as CommonJS, and only a module's syntax is why. */
exports.detect = function detect(source, filename) {
  try {
    files.compile(source, filename);
    return 'commonjs';
  } catch (error) {
    return exports.isEsModule(source, error) ? 'module' : 'commonjs';
  }
};

/** `error` is what parsing the text as CommonJS threw. */
exports.isEsModule = (source, error) =>
  error instanceof SyntaxError && binding('esm').readsAsModule(source);

exports.addonRefused = (filename) => errors().unsupported(`native addons: ${filename}`);

exports.typeScriptRefused = (filename) =>
  errors().unsupported(`TypeScript; compile it to JavaScript first: ${filename}`);
