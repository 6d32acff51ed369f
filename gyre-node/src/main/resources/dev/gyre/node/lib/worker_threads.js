'use strict';

const { defineUnsupported } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const cloning = require('internal/structured-clone');
const { environmentData, ...facts } = require('internal/worker/self');

Object.assign(exports, facts, {
  isMainThread: facts.threadId === 0,
  isInternalThread: '--serve-module-hooks' in binding('modules').flags,
  isMarkedAsUntransferable: cloning.isMarkedAsUntransferable,
  markAsUncloneable: cloning.markAsUncloneable,
  markAsUntransferable: cloning.markAsUntransferable,
  getEnvironmentData: (key) => environmentData.get(key),
  setEnvironmentData(key, value) {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
});

// Many packages load this module only to ask which thread they are on.
for (const [name, file] of Object.entries({
  BroadcastChannel: 'broadcast',
  MessageChannel: 'port',
  MessagePort: 'port',
  SHARE_ENV: 'options',
  Worker: 'worker',
  postMessageToThread: 'requests',
  receiveMessageOnPort: 'port',
})) {
  defineLazy(exports, name, () => require(`internal/worker/${file}`)[name]);
}

defineUnsupported(exports, 'worker_threads', ['moveMessagePortToContext']);
