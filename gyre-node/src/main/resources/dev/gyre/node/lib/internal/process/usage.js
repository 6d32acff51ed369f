// What the process uses. The figures are the whole JVM's.
'use strict';

const { codedError } = require('internal/errors');
const { validateNumber, validateObject } = require('internal/validate');

const native = binding('system');

const RUSAGE_FIELDS = (
  'userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize unsharedStackSize ' +
  'minorPageFault majorPageFault swappedOut fsRead fsWrite ipcSent ipcReceived signalsCount ' +
  'voluntaryContextSwitches involuntaryContextSwitches'
).split(' ');

function earlier(previous, part) {
  if (!previous) return 0;
  validateObject(previous, 'prevValue');
  const value = previous[part];
  validateNumber(value, `prevValue.${part}`);
  if (value >= 0 && value <= Number.MAX_SAFE_INTEGER) return value;
  const message = `The property 'prevValue.${part}' is invalid. Received ${value}`;
  throw codedError(RangeError, 'ERR_INVALID_ARG_VALUE', message);
}

function timeUsed(ofThisThread, previous) {
  const [user, system] = native.usage(ofThisThread);
  return { user: user - earlier(previous, 'user'), system: system - earlier(previous, 'system') };
}

exports.cpuUsage = (previous) => timeUsed(false, previous);
exports.threadCpuUsage = (previous) => timeUsed(true, previous);

exports.resourceUsage = () =>
  Object.fromEntries(native.usage(false).map((value, index) => [RUSAGE_FIELDS[index], value]));

/** The bytes of buffers are on the heap, so nothing is external. */
exports.memoryUsage = function memoryUsage() {
  const [heapTotal, heapUsed] = native.heap();
  return { rss: native.residentBytes(), heapTotal, heapUsed, external: 0, arrayBuffers: 0 };
};
exports.memoryUsage.rss = () => native.residentBytes();

exports.constrainedMemory = () => native.memoryLimit();

exports.availableMemory = function availableMemory() {
  const withinLimit = (native.memoryLimit() || Infinity) - native.residentBytes();
  return Math.max(0, Math.min(native.memory('MemAvailable'), withinLimit));
};
