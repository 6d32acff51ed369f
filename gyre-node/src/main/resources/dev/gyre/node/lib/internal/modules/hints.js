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

/** What the command's options say to a `require` of the ES module `filename`. */
exports.aboutRequire = function aboutRequire(filename, parent) {
  const { flags } = binding('modules');
  if (flags['--no-experimental-require-module']) {
    const problem = `require() of ES Module ${filename}${parent ? ` from ${parent}` : ''} not supported.`;
    const remedy =
      'Instead change it to a dynamic import() which is available in all CommonJS modules.';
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
