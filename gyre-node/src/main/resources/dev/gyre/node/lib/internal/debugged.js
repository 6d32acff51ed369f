// Where a debugger can reach this program, if the command was given --inspect.
'use strict';

exports.url = undefined;

exports.listenAt = function listenAt(url) {
  exports.url = url;
  process.debugPort = Number(/:(\d+)\//.exec(url)[1]);
};
