// The engine is not V8, so this is the part of the module that does not depend on it.
'use strict';

const { defineUnsupported } = require('internal/errors');
const { defineLazy } = require('internal/lazy');

const words = (text) => text.split(/\s+/);

Object.assign(exports, require('internal/v8/serialization'), require('internal/v8/heap'));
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
  words(`GCProfiler cachedDataVersionTag getCppHeapStatistics getHeapCodeStatistics getHeapSnapshot
    queryObjects setFlagsFromString setHeapSnapshotNearHeapLimit startCpuProfile stopCoverage
    takeCoverage writeHeapSnapshot`),
);
