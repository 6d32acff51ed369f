// The source maps of the modules that are loaded while they are enabled, and stacks in their terms.
'use strict';

const files = binding('modules');

const MARK = '# sourceMappingURL=';

/** By a module's URL: where its map is, and once that has been needed, the map. */
const known = new Map();
let support = Object.freeze({ enabled: false, nodeModules: false, generatedCode: false });

const urlOf = (name) => (/^[a-z][a-z\d+.-]+:/i.test(name) ? name : files.toUrl(name));
const shown = (url) => (url.startsWith('file:') ? files.toPath(url) : url);

exports.note = function note(name, source) {
  const at = source.lastIndexOf(MARK);
  if (at < 0 || (!support.nodeModules && name.includes('/node_modules/'))) return;
  const [location] = /^[^\s*'"`]*/.exec(source.slice(at + MARK.length));
  known.set(urlOf(name), { location, lineLengths: source.split('\n').map((line) => line.length) });
};

function read(location, moduleUrl, lineLengths) {
  const { href, protocol } = new URL(location, moduleUrl);
  const isInline = protocol === 'data:';
  const text = isInline
    ? require('internal/modules/sources').read(href, {}).source
    : files.read(files.toPath(href));
  const map = JSON.parse(text);
  const base = isInline ? moduleUrl : href;
  const root = map.sourceRoot ? map.sourceRoot.replace(/\/?$/, '/') : '';
  const sources = map.sources?.map((source) => new URL(`${root}${source}`, base).href);
  return new (require('internal/source-maps/source-map'))(
    { ...map, sourceRoot: '', sources },
    { lineLengths },
  );
}

exports.find = function find(name) {
  const url = typeof name === 'string' && name !== '' ? urlOf(name) : undefined;
  const entry = known.get(url);
  if (entry?.location === undefined) return entry?.map;
  const { location } = entry;
  entry.location = undefined;
  try {
    entry.map = read(location, url, entry.lineLengths);
  } catch {
    // As in Node, a map that is missing or damaged leaves the stack as it is.
  }
  return entry.map;
};

/** Where a call site is in its source, or undefined. */
exports.originOf = function originOf(site) {
  const map = exports.find(site.getFileName());
  const entry = map?.findEntry(site.getLineNumber() - 1, site.getColumnNumber() - 1);
  if (entry?.originalSource === undefined) return undefined;
  return {
    url: entry.originalSource,
    line: entry.originalLine + 1,
    column: entry.originalColumn + 1,
  };
};

function frameOf(site) {
  const origin = exports.originOf(site);
  const place = `${site.getFileName()}:${site.getLineNumber()}:${site.getColumnNumber()}`;
  const mapped = () => `${shown(origin.url)}:${origin.line}:${origin.column}`;
  return `\n    at ${origin ? `${site}`.replace(place, mapped) : site}`;
}

const mappedStack = (error, sites) =>
  Error.prototype.toString.call(error) + sites.map(frameOf).join('');

exports.support = () => support;

exports.setSupport = function setSupport(enabled, { nodeModules = false, generatedCode = false }) {
  support = Object.freeze({ enabled, nodeModules, generatedCode });
  process.sourceMapsEnabled = enabled;
  if (enabled) Error.prepareStackTrace ??= mappedStack;
  else if (Error.prepareStackTrace === mappedStack) Error.prepareStackTrace = undefined;
};

exports.setEnabled = (enabled) =>
  exports.setSupport(enabled, { nodeModules: enabled, generatedCode: enabled });
