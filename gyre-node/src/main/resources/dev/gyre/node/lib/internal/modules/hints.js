// What people are told when they move to ES modules.
'use strict';

const MISSING_GLOBAL = /^(require|module|exports|__filename|__dirname) is not defined$/;

exports.explain = function explain(error) {
  const name = error instanceof ReferenceError && MISSING_GLOBAL.exec(error.message)?.[1];
  if (!name) return error;
  const { message, stack } = error;
  const advice = name === 'require' ? ', you can use import instead' : '';
  const [, file] = /(file:\/\/\S+\.js)(?:[?#]\S*)?:\d/.exec(stack) ?? [];
  const way = file
    ? "\nTo run this file as CommonJS, rename it to use the '.cjs' file extension."
    : '';
  error.message = `${message} in ES module scope${advice}${way}`;
  error.stack = stack.replace(message, error.message);
  return error;
};

function remedyForRequire(filename, source, parent) {
  const name = require('path').basename(filename);
  const dynamic = 'dynamic import() which is available in all CommonJS modules';
  const { detect } = require('internal/modules/formats');
  // A file may be an ES module only because its package says so.
  if (filename.endsWith('.js') && detect(source, filename) === 'commonjs') {
    return (
      `Instead either rename ${name} to end in .cjs, change the requiring code to use ${dynamic}, ` +
      `or change "type": "module" to "type": "commonjs" in ${binding('modules').manifestOf(filename)} ` +
      'to treat all .js files as CommonJS (using .mjs for all ES modules instead).\n'
    );
  }
  return `Instead change the require of ${name}${parent ? ` in ${parent}` : ''} to a ${dynamic}.`;
}

/** What the command's options say to a `require` of the ES module `filename`. */
exports.aboutRequire = function aboutRequire(filename, source, parent) {
  const { flags } = binding('modules');
  if (flags['--no-experimental-require-module']) {
    const problem = `require() of ES Module ${filename}${parent ? ` from ${parent}` : ''} not supported.`;
    const remedy = remedyForRequire(filename, source, parent);
    throw require('internal/errors').codedError(Error, 'ERR_REQUIRE_ESM', `${problem}\n${remedy}`);
  }
  const traced = flags['--trace-require-module']?.at(-1);
  if (traced === 'all' || (traced && !parent?.includes('/node_modules/'))) {
    process.emitWarning(
      `CommonJS module ${parent} is loading ES Module ${filename} using require().\n` +
        'Support for loading ES Module in require() is an experimental feature and might change at any time',
      'ExperimentalWarning',
    );
  }
};

exports.aboutUnsettledAwaits = function aboutUnsettledAwaits() {
  if (binding('modules').flags['--no-warnings'] || process.env.NODE_NO_WARNINGS === '1') return;
  const waiting = require('internal/modules/esm').waiting();
  for (const place of waiting.length > 0 ? waiting.map((line) => ` at ${line}`) : ['']) {
    binding('process').printText(2, `Warning: Detected unsettled top-level await${place}\n`);
  }
};
