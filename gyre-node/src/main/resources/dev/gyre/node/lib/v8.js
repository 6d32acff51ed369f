// Gyre has no V8. The module loads, since packages import it for features that they rarely use.
'use strict';

const names = `
  Deserializer Serializer cachedDataVersionTag deserialize getHeapCodeStatistics getHeapSnapshot
  getHeapSpaceStatistics getHeapStatistics serialize setFlagsFromString writeHeapSnapshot`;

require('internal/errors').defineUnsupported(exports, 'v8', names.trim().split(/\s+/));
exports.startupSnapshot = { isBuildingSnapshot: () => false };
