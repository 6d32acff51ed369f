'use strict';

require('internal/stream/classes');
const { part } = require('internal/stream/package');

const { isIterable, isNodeStream, isWebStream } = part('utils');

const isStage = (value) =>
  typeof value !== 'object' || isNodeStream(value) || isIterable(value) || isWebStream(value);

exports.finished = part('end-of-stream').finished;

exports.pipeline = function pipeline(...stages) {
  const { signal, end } = isStage(stages.at(-1)) ? {} : (stages.pop() ?? {});
  return new Promise((resolve, reject) => {
    const settle = (error, value) => (error ? reject(error) : resolve(value));
    require('internal/stream/pipeline').pipelineWithOptions(stages, settle, { signal, end });
  });
};
