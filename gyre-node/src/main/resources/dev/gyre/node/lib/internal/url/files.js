// Between file: URLs and paths.
'use strict';

const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { URL } = require('internal/url/url');
const { validateString } = require('internal/validate');

const native = binding('url');

/** Also true of another library's URL, and not of what url.parse() gives. */
const looksLikeUrl = (value) =>
  Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

const isForWindows = (options) => options?.windows ?? process.platform === 'win32';

function pathOf(input, options, decode) {
  const url = typeof input === 'string' ? new URL(input) : input;
  if (!looksLikeUrl(url)) throw invalidArgType('path', 'of type string or an instance of URL', url);
  if (url.protocol !== 'file:') {
    throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  }
  const badPath = (why) =>
    Object.assign(codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', `File URL path ${why}`), {
      input: url,
    });
  if (!isForWindows(options)) {
    if (url.hostname !== '') {
      const message = `File URL host must be "localhost" or empty on ${process.platform}`;
      throw codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', message);
    }
    if (/%2f/i.test(url.pathname)) throw badPath('must not include encoded / characters');
    return decode(url.pathname);
  }
  if (/%2f|%5c/i.test(url.pathname)) throw badPath('must not include encoded \\ or / characters');
  const path = decode(url.pathname.replaceAll('/', '\\'));
  if (url.hostname !== '') return `\\\\${native.toUnicode(url.hostname)}${path}`;
  if (!/^\\[a-z]:/i.test(path)) throw badPath('must be absolute');
  return path.slice(1);
}

function fileURLToPath(input, options = undefined) {
  return pathOf(input, options, decodeURIComponent);
}

/** For names that are not UTF-8. A URL's path is ASCII, so each character can stand for a byte. */
function fileURLToPathBuffer(input, options = undefined) {
  const toByte = (_, digits) => String.fromCharCode(parseInt(digits, 16));
  const path = pathOf(input, options, (text) => text.replace(/%([\da-f]{2})/gi, toByte));
  return require('buffer').Buffer.from(path, 'latin1');
}

function pathToFileURL(path, options = undefined) {
  validateString(path, 'path');
  if (!isForWindows(options)) {
    const absolute = require('path/posix').resolve(path);
    const slash = path.endsWith('/') && absolute !== '/' ? '/' : '';
    return new URL(`file://${native.encodePath(absolute)}${slash}`);
  }
  const encoded = (windowsPath) => native.encodePath(windowsPath.replaceAll('\\', '/'));
  const plain = path.replace(/^\\\\\?\\UNC\\/, '\\\\').replace(/^\\\\\?\\/, '');
  if (plain.startsWith('\\\\')) {
    const [, host, rest] = /^\\\\([^\\]*)(.*)$/s.exec(plain);
    if (rest === '') throw invalidArgValue('path', path, 'Missing UNC resource path');
    if (host === '') throw invalidArgValue('path', path, 'Empty UNC servername');
    return new URL(`file://${host}${encoded(rest)}`);
  }
  const absolute = require('path').win32.resolve(plain);
  const slash = /[\\/]$/.test(plain) && !absolute.endsWith('\\') ? '/' : '';
  return new URL(`file:///${encoded(absolute.replace(/^\\/, ''))}${slash}`);
}

module.exports = { fileURLToPath, fileURLToPathBuffer, looksLikeUrl, pathToFileURL };
