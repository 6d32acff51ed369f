// Adds a way out to the error that people meet most when they move to ES modules.
'use strict';

const MISSING_GLOBAL = /^(require|module|exports|__filename|__dirname) is not defined$/;

exports.explain = function explain(error) {
  const name = error instanceof ReferenceError && MISSING_GLOBAL.exec(error.message)?.[1];
  if (!name) return error;
  const { message, stack } = error;
  const advice = name === 'require' ? ', you can use import instead' : '';
  error.message = `${message} in ES module scope${advice}`;
  error.stack = stack.replace(message, error.message);
  return error;
};
