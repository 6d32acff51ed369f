// What this thread knows of itself. A worker fills it in before it runs any of the program.
'use strict';

Object.assign(exports, {
  threadId: binding('process').threadId,
  threadName: '',
  parentPort: null,
  workerData: null,
  resourceLimits: {},
  tracksFds: true,
  environmentData: new Map(),
});
