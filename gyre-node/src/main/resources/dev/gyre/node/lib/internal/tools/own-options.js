// The options that the command was given, for a tool that starts it again.
'use strict';

/** All but those whose name `isOwn`. `withValue` matches the names that a value follows. */
exports.optionsWithout = function optionsWithout(isOwn, withValue) {
  const words = [...process.execArgv];
  const kept = [];
  while (words.length > 0) {
    const word = words.shift();
    if (!isOwn.test(word.split('=')[0])) kept.push(word);
    else if (withValue.test(word)) words.shift();
  }
  return kept;
};
