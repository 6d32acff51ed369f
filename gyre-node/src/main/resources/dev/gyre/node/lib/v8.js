// The engine is not V8. Packages load this module to ask whether a snapshot is being built.
'use strict';

const { defineUnsupported } = require('internal/errors');
const { defineLazy } = require('internal/lazy');

const words = (text) => text.split(/\s+/);

defineLazy(exports, 'promiseHooks', () => require('internal/promise-hooks'));

exports.startupSnapshot = { isBuildingSnapshot: () => false };
defineUnsupported(
  exports.startupSnapshot,
  'v8.startupSnapshot',
  words('addDeserializeCallback addSerializeCallback setDeserializeMainFunction'),
);
defineUnsupported(
  exports,
  'v8',
  words(`DefaultDeserializer DefaultSerializer Deserializer GCProfiler Serializer
    cachedDataVersionTag deserialize getHeapCodeStatistics getHeapSnapshot getHeapSpaceStatistics
    getHeapStatistics serialize setFlagsFromString stopCoverage takeCoverage writeHeapSnapshot`),
);
