// What a process that is no cluster's worker can say of itself.
'use strict';

const EventEmitter = require('events');

module.exports = Object.assign(new EventEmitter(), {
  isPrimary: true,
  isMaster: true,
  isWorker: false,
  workers: {},
});

const methods = ['disconnect', 'fork', 'setupMaster', 'setupPrimary'];
require('internal/errors').defineUnsupported(module.exports, 'cluster', methods);
