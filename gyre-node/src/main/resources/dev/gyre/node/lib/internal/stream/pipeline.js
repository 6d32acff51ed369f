// The package's pipeline, which would never settle if it led into a stream that has gone.
'use strict';

const { codedError } = require('internal/errors');
const { part } = require('internal/stream/package');

require('internal/stream/classes');

const original = part('pipeline');
const { isNodeStream } = part('utils');

function requireOpenDestinations(args) {
  const stages = Array.isArray(args[0]) && args.length === 1 ? args[0] : args;
  const isGone = (stage, at) => isNodeStream(stages[at - 1]) && (stage?.closed || stage?.destroyed);
  if (!stages.some(isGone)) return;
  const text = 'Cannot pipe to a closed or destroyed stream';
  throw codedError(Error, 'ERR_STREAM_UNABLE_TO_PIPE', text);
}

exports.pipeline = function pipeline(...args) {
  if (typeof args.at(-1) === 'function') requireOpenDestinations(args.slice(0, -1));
  return original.pipeline(...args);
};

exports.pipelineWithOptions = function pipelineWithOptions(stages, callback, options) {
  requireOpenDestinations(stages);
  original.pipelineImpl(stages, callback, options);
};
