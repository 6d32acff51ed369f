// The engine is not V8, so this is the part of the module that does not depend on it.
'use strict';

const { codedError, defineUnsupported } = require('internal/errors');
const { defineLazy } = require('internal/lazy');

const words = (text) => text.split(/\s+/);

Object.assign(exports, require('internal/v8/serialization'), require('internal/v8/heap'));
defineLazy(exports, 'promiseHooks', () => require('internal/promise-hooks'));

/** The engine, like V8, keeps a string of Latin-1 characters in one byte for each. */
exports.isStringOneByteRepresentation = function isStringOneByteRepresentation(content) {
  require('internal/validate').validateString(content, 'content');
  return !/[\u0100-\uffff]/.test(content);
};

exports.startupSnapshot = { isBuildingSnapshot: () => false };
for (const name of words(
  'addDeserializeCallback addSerializeCallback setDeserializeMainFunction',
)) {
  exports.startupSnapshot[name] = () => {
    const message = 'Operation cannot be invoked when not building startup snapshot';
    throw codedError(Error, 'ERR_NOT_BUILDING_SNAPSHOT', message);
  };
}
defineUnsupported(
  exports,
  'v8',
  words(`GCProfiler cachedDataVersionTag getCppHeapStatistics getHeapCodeStatistics getHeapSnapshot
    queryObjects setFlagsFromString setHeapSnapshotNearHeapLimit startCpuProfile stopCoverage
    takeCoverage writeHeapSnapshot`),
);
