'use strict';

const { defineUnsupported } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const cloning = require('internal/structured-clone');
const ports = require('internal/worker/port');

Object.assign(exports, {
  isMainThread: true,
  isInternalThread: false,
  parentPort: null,
  threadId: 0,
  workerData: null,
  resourceLimits: {},
  MessageChannel: ports.MessageChannel,
  MessagePort: ports.MessagePort,
  receiveMessageOnPort: ports.receiveMessageOnPort,
  isMarkedAsUntransferable: cloning.isMarkedAsUntransferable,
  markAsUncloneable: cloning.markAsUncloneable,
  markAsUntransferable: cloning.markAsUntransferable,
});
defineLazy(
  exports,
  'BroadcastChannel',
  () => require('internal/worker/broadcast').BroadcastChannel,
);
defineUnsupported(exports, 'worker_threads', [
  'Worker',
  'getEnvironmentData',
  'setEnvironmentData',
]);
