'use strict';

const EventEmitter = require('events');
const { isWorker } = require('internal/cluster/role');
const { Worker } = require('internal/cluster/worker');

const roles = { isWorker, isMaster: !isWorker, isPrimary: !isWorker };
module.exports = Object.assign(new EventEmitter(), roles, { Worker });

require(isWorker ? 'internal/cluster/child' : 'internal/cluster/primary').install(module.exports);
