// What the main thread can say of itself. Packages ask that before they decide to start a worker.
'use strict';

Object.assign(exports, {
  isMainThread: true,
  isInternalThread: false,
  parentPort: null,
  threadId: 0,
  workerData: null,
  resourceLimits: {},
});

require('internal/errors').defineUnsupported(exports, 'worker_threads', [
  'BroadcastChannel',
  'MessageChannel',
  'MessagePort',
  'Worker',
  'getEnvironmentData',
  'markAsUntransferable',
  'receiveMessageOnPort',
  'setEnvironmentData',
]);
