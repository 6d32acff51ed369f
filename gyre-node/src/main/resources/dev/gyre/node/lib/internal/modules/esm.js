// The program's ES modules: one record for each URL, and the ways in, by import and by require.
// Finding, reading and linking are synchronous; only top-level await makes a module wait.
'use strict';

const facades = require('internal/modules/facades');
const hooks = require('internal/modules/hooks');
const { resolve } = require('internal/modules/resolve');
const sources = require('internal/modules/sources');

const engine = binding('esm');
const files = binding('modules');
const fail = (code, message) => require('internal/errors').codedError(Error, code, message);

/** By the "type" attribute and the URL. */
const records = new Map();
const keyOf = (url, type = '') => `${type} ${url}`;

/** By the importer and its request, which keeps its answer even if the file goes away. */
const answers = new Map();

const requiredForms = new WeakMap();
let mainUrl;
let mainFromText;

const { stops } = binding('builtins');
let stopsSeen = stops();

/** A host's timeout can leave modules half linked or half run. Those are loaded afresh. */
function forgetStopped() {
  if (stopsSeen === stops()) return;
  for (const [key, record] of records) if (!engine.hasRun(record)) records.delete(key);
  stopsSeen = stops();
}

function recordFor(specifier, parentUrl, attributes) {
  forgetStopped();
  const request = keyOf(`${parentUrl}\0${specifier}`, attributes.type);
  const keepsLink =
    parentUrl === undefined && files.flags['--preserve-symlinks-main'] && !hooks.any();
  const found = keepsLink
    ? { url: specifier }
    : (!hooks.any() && answers.get(request)) || resolve(specifier, parentUrl, attributes);
  sources.checkAttributeNames(attributes);
  // Only the entry has no importer. A hook may have led it elsewhere.
  if (parentUrl === undefined) mainUrl = found.url;
  const key = keyOf(found.url, attributes.type);
  if (!records.has(key)) {
    const { format, source } = sources.load(found, attributes);
    records.set(key, create(format, source, found.url));
  }
  // Hooks may answer differently each time.
  if (!hooks.any()) answers.set(request, found);
  return records.get(key);
}

function create(format, source, url) {
  if (format === 'module') return parse(source, url);
  if (format !== 'wasm') return facades.create(format, url, source, url === mainUrl);
  const wrapper = require('internal/webassembly').asEsModule(source, url);
  return parse(wrapper.source, url, wrapper.meta);
}

function parse(source, url, ownMeta) {
  if (process.sourceMapsEnabled) require('internal/source-maps/registry').note(url, source);
  const dependency = (specifier, attributes) => recordFor(specifier, url, attributes);
  try {
    return engine.parse(source, url, dependency, (meta) =>
      describe(Object.assign(meta, ownMeta), url),
    );
  } catch (error) {
    throw require('internal/parse-errors').inTermsOf(source, url, error);
  }
}

function describe(meta, url) {
  if (url.startsWith('file:') && !/\/\[eval\d+\]$/.test(url)) {
    const filename = files.toPath(url);
    Object.assign(meta, { dirname: files.directoryOf(filename), filename });
  }
  meta.main = url === mainUrl;
  meta.resolve = function (specifier) {
    try {
      return resolve(`${specifier}`, url, {}).url;
    } catch (error) {
      // It tells where a module would be, whether or not one is there.
      if (error?.url === undefined) throw error;
      return error.url;
    }
  };
  meta.url = url;
}

async function evaluate(record) {
  engine.load(record);
  try {
    await engine.evaluate(record);
  } catch (error) {
    throw require('internal/modules/hints').explain(error);
  }
}

/** `referrer` is the importer's URL or path; any other name stands for the working directory. */
function urlOf(referrer) {
  return /^[a-z][a-z\d+.-]+:/i.test(referrer) && !referrer.startsWith('node:')
    ? referrer
    : files.toUrl(referrer || '[eval]');
}

exports.importModule = function importModule(specifier, referrer, attributes) {
  const load = () => importUntraced(specifier, referrer, attributes);
  const tracing = require('internal/builtins').tracing?.import;
  if (!tracing?.hasSubscribers) return load();
  return tracing.tracePromise(load, { parentURL: urlOf(referrer), url: specifier });
};

async function importUntraced(specifier, referrer, attributes = {}) {
  // The importer finishes first, so no module is on the stack.
  await undefined;
  const record = recordFor(specifier, urlOf(referrer), attributes);
  await evaluate(record);
  return engine.namespace(record);
}

/** Throws if `source` has a syntax error. */
exports.check = (source, filename) => void parse(source, files.toUrl(filename));

/** Runs the main file, or else `source` in its place. As in Node, it runs as a promise job. */
exports.runMain = async function runMain(url, source) {
  await undefined;
  mainUrl = url;
  if (source !== undefined) mainFromText = parse(source, url);
  await evaluate(mainFromText ?? recordFor(url, undefined, {}));
};

/** Each top-level await that has not settled, as its place and its line of text. */
exports.waiting = function waiting() {
  const byUrl = [...records].map(([key, record]) => [key.slice(key.indexOf(' ') + 1), record]);
  if (mainFromText !== undefined) byUrl.push([mainUrl, mainFromText]);
  return byUrl.flatMap(([url, record]) => {
    const [line, text] = engine.waitingLine(record) ?? [];
    return line === undefined ? [] : [`${url}:${line}\n${text}`];
  });
};

/** What `require` gives for the ES module `filename`. */
exports.requireModule = function requireModule(filename, source, parentFilename) {
  forgetStopped();
  const url = files.toUrl(filename);
  if (!records.has(keyOf(url))) records.set(keyOf(url), parse(source, url));
  const record = records.get(keyOf(url));
  const from = parentFilename ? ` (from ${parentFilename})` : '';
  engine.load(record);
  if (engine.isRunning(record)) {
    const message = `Cannot require() ES Module ${filename} in a cycle.${from}`;
    throw fail('ERR_REQUIRE_CYCLE_MODULE', message);
  }
  if (engine.isAsync(record)) {
    const problem = 'require() cannot be used on an ESM graph with top-level await.';
    const where = `\n  From ${parentFilename} \n  Requiring ${filename} `;
    throw fail('ERR_REQUIRE_ASYNC_MODULE', `${problem} Use import() instead.${where}`);
  }
  engine.evaluateNow(record);
  if (!requiredForms.has(record)) requiredForms.set(record, requiredForm(record));
  return requiredForms.get(record);
};

/** Transpiled callers look for `__esModule` before they trust a default export. */
function requiredForm(record) {
  const namespace = engine.namespace(record);
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  const text = "export * from 'm'; export { default } from 'm'; export const __esModule = true;";
  const marked = engine.parse(text, 'node:internal/modules/marked', () => record, Object);
  engine.load(marked);
  engine.evaluateNow(marked);
  return engine.namespace(marked);
}
