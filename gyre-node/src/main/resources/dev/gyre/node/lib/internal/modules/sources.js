// From a module's URL to its format and text.
'use strict';

const builtins = require('internal/builtins');
const formats = require('internal/modules/formats');
const hooks = require('internal/modules/hooks');

const files = binding('modules');
const errors = () => require('internal/errors');
const fail = (Type, code, message) => errors().codedError(Type, code, message);

const DATA_URL = /^data:([^;,]*)[^,]*?(;base64)?,([^#]*)/i;

function fromFile(url, given, isForHooks) {
  const filename = files.toPath(url);
  const declared = given ?? formats.declared(filename);
  if (declared === 'addon') throw formats.addonRefused(filename);
  if (declared === 'wasm') return { format: 'wasm', source: require('fs').readFileSync(filename) };
  if (declared === 'unknown') {
    const message = `Unknown file extension "${formats.extensionOf(filename)}" for ${filename}`;
    throw fail(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', message);
  }
  const source = files.read(filename);
  const loaded = { format: declared ?? formats.detect(source, filename), source };
  return isForHooks ? loaded : formats.asJavaScript(loaded, filename);
}

function fromData(url) {
  const [, type, base64, body] = DATA_URL.exec(url) ?? [];
  if (body === undefined) {
    throw Object.assign(fail(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input: url });
  }
  const isScript = /^\s*(text|application)\/javascript\s*$/i.test(type);
  if (type === 'application/wasm' && base64) {
    return { format: 'wasm', source: require('buffer').Buffer.from(body, 'base64') };
  }
  if (!isScript && type !== 'application/json') throw unknownFormat(type, url);
  const { Buffer } = require('buffer');
  // A percent sign that starts no escape stands for itself.
  const decode = (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString();
  const text = body.replace(/(%[\da-f]{2})+/gi, decode);
  const source = base64 ? Buffer.from(text, 'base64').toString() : text;
  return { format: isScript ? 'module' : 'json', source };
}

/** Hooks get TypeScript with its types. */
function read(url, { format }, isForHooks = hooks.any()) {
  if (url.startsWith('file:')) return fromFile(url, format, isForHooks);
  if (url.startsWith('data:')) return fromData(url);
  if (url.startsWith('node:')) {
    builtins.load(url);
    return { format: 'builtin', source: null };
  }
  throw fail(
    Error,
    'ERR_UNSUPPORTED_ESM_URL_SCHEME',
    'Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. ' +
      `Received protocol '${url.slice(0, url.indexOf(':') + 1)}'`,
  );
}

function unknownFormat(format, url) {
  const message = `Unknown module format: ${format} for URL ${url}`;
  return fail(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', message);
}

function unsupportedAttribute(name, value) {
  const message = `Import attribute "${name}" with value "${value}" is not supported`;
  return fail(TypeError, 'ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', message);
}

exports.checkAttributeNames = function checkAttributeNames(attributes) {
  const other = Object.keys(attributes).find((name) => name !== 'type');
  if (other !== undefined) throw unsupportedAttribute(other, attributes[other]);
};

function checkType(url, format, type) {
  if (type === (format === 'json' ? 'json' : undefined)) return;
  if (type === undefined) {
    const message = `Module "${url}" needs an import attribute of "type: json"`;
    throw fail(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', message);
  }
  if (type !== 'json') throw unsupportedAttribute('type', type);
  const message = `Module "${url}" is not of type "${type}"`;
  throw fail(TypeError, 'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE', message);
}

exports.read = read;

exports.load = function load({ url, format }, importAttributes) {
  const checked = (wanted, context) => {
    const loaded = read(wanted, context);
    checkType(wanted, loaded.format, context.importAttributes?.type);
    return loaded;
  };
  const context = { format: format ?? undefined, importAttributes };
  if (!hooks.any()) return checked(url, context);
  const loaded = hooks.load(url, { ...context, conditions: files.conditions('import') }, checked);
  const plain = formats.asJavaScript(loaded, url.startsWith('file:') ? files.toPath(url) : url);
  if (['builtin', 'commonjs', 'json', 'module', 'wasm'].includes(plain.format)) return plain;
  throw unknownFormat(plain.format, url);
};
