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
  ['.cts', 'commonjs-typescript'],
  ['.mts', 'module-typescript'],
]);

exports.extensionOf = function extensionOf(filename) {
  const name = filename.slice(files.directoryOf(filename).length + 1);
  return name.lastIndexOf('.') > 0 ? name.slice(name.lastIndexOf('.')) : '';
};

/** What the extension or the package says. Undefined leaves it to the text. */
exports.declared = function declared(filename) {
  const extension = exports.extensionOf(filename);
  if (extension === '.js' || extension === '') return files.packageType(filename) || undefined;
  if (extension === '.ts') {
    const type = files.packageType(filename);
    return type ? `${type}-typescript` : 'typescript';
  }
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

/** A module without its types, if its format is one of TypeScript's. */
exports.asJavaScript = function asJavaScript({ format, source }, filename) {
  if (!format?.endsWith('typescript')) return { format, source };
  if (filename.includes('/node_modules/')) {
    const message = `Stripping types is currently unsupported for files under node_modules, for "${filename}"`;
    throw errors().codedError(Error, 'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
  }
  const stripped = require('internal/modules/typescript').strip(source, filename);
  const isKnown = format !== 'typescript';
  return {
    format: isKnown ? format.split('-')[0] : exports.detect(stripped, filename),
    source: stripped,
  };
};

let hasRefusedAddon = false;

/** Packages often hide this error behind one of their own, so a program that fails hears of it. */
exports.addonRefused = function addonRefused(filename) {
  if (!hasRefusedAddon) {
    hasRefusedAddon = true;
    const note = `gyre: the program may have failed because native addons cannot be loaded: ${filename}\n`;
    process.once('exit', (code) => code && binding('process').writeText(2, note));
  }
  return errors().unsupported(`native addons: ${filename}`);
};
