// Adds a way out to the error that people meet most when they move to ES modules.
'use strict';

const MISSING_GLOBAL = /^(require|module|exports|__filename|__dirname) is not defined$/;

exports.explain = function explain(error) {
  const name = error instanceof ReferenceError && MISSING_GLOBAL.exec(error.message)?.[1];
  if (!name) return error;
  const { message, stack } = error;
  const advice = name === 'require' ? ', you can use import instead' : '';
  const [, file] = /(file:\/\/\S+\.js):\d/.exec(stack) ?? [];
  const way = file
    ? "\nTo run this file as CommonJS, rename it to use the '.cjs' file extension."
    : '';
  error.message = `${message} in ES module scope${advice}${way}`;
  error.stack = stack.replace(message, error.message);
  return error;
};
