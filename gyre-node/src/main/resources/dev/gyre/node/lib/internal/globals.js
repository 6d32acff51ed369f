// Node's additions to the global scope. Each loads its module on first use.
'use strict';

const { defineLazy } = require('internal/lazy');

const hidden = { writable: true, configurable: true };
Object.defineProperty(globalThis, 'process', { value: process, ...hidden });
Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });
globalThis.global = globalThis;

defineLazy(globalThis, 'console', () => require('console'), false);
defineLazy(globalThis, 'Buffer', () => require('buffer').Buffer, false);
for (const name of ['atob', 'btoa']) defineLazy(globalThis, name, () => require('buffer')[name]);
for (const kind of ['Timeout', 'Interval', 'Immediate']) {
  for (const name of [`set${kind}`, `clear${kind}`]) {
    defineLazy(globalThis, name, () => require('timers')[name]);
  }
}
for (const name of ['AbortController', 'AbortSignal']) {
  defineLazy(globalThis, name, () => require('internal/abort')[name], false);
}
defineLazy(globalThis, 'DOMException', () => require('internal/dom-exception'), false);
defineLazy(globalThis, 'navigator', () => require('internal/navigator').navigator);
defineLazy(globalThis, 'performance', () => require('perf_hooks').performance);
defineLazy(globalThis, 'queueMicrotask', () => require('internal/microtasks').queueMicrotask);

defineLazy(
  globalThis,
  'structuredClone',
  () => require('internal/structured-clone').structuredClone,
);
for (const [name, id] of Object.entries({
  Blob: 'internal/blob',
  CloseEvent: 'internal/websocket/events',
  Crypto: 'internal/crypto/web/global',
  CryptoKey: 'internal/crypto/web/key',
  File: 'internal/blob',
  FormData: 'internal/fetch/form-data',
  Headers: 'internal/fetch/headers',
  Navigator: 'internal/navigator',
  Request: 'internal/fetch/request',
  Response: 'internal/fetch/response',
  BroadcastChannel: 'internal/worker/broadcast',
  MessageChannel: 'internal/worker/port',
  MessageEvent: 'internal/events/message-event',
  MessagePort: 'internal/worker/port',
  SubtleCrypto: 'internal/crypto/web/subtle',
  TextDecoder: 'internal/encoding',
  TextEncoder: 'internal/encoding',
  URL: 'internal/url/url',
  URLPattern: 'internal/url/pattern',
  URLSearchParams: 'internal/url/search-params',
  WebSocket: 'internal/websocket/websocket',
})) {
  defineLazy(globalThis, name, () => require(id)[name], false);
}
for (const [id, names] of Object.entries({
  'internal/events/event': 'Event CustomEvent',
  'internal/events/target': 'EventTarget',
  perf_hooks:
    'Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver ' +
    'PerformanceObserverEntryList PerformanceResourceTiming',
  'stream/web':
    'ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ' +
    'ReadableStreamBYOBRequest ReadableByteStreamController ReadableStreamDefaultController ' +
    'TransformStream TransformStreamDefaultController WritableStream WritableStreamDefaultWriter ' +
    'WritableStreamDefaultController ByteLengthQueuingStrategy CountQueuingStrategy ' +
    'TextEncoderStream TextDecoderStream CompressionStream DecompressionStream',
})) {
  for (const name of names.split(' ')) defineLazy(globalThis, name, () => require(id)[name], false);
}
defineLazy(globalThis, 'WebAssembly', () => require('internal/webassembly').namespace, false);
defineLazy(globalThis, 'crypto', () => require('internal/crypto/web/global').webcrypto);
globalThis.fetch = function fetch(...args) {
  return require('internal/fetch/fetch').fetch(...args);
};
defineLazy(
  globalThis,
  Symbol.for('undici.globalDispatcher.1'),
  () => require('internal/fetch/dispatcher').connectionsFromEnvironment(),
  false,
);

defineLazy(Array, 'fromAsync', () => require('internal/from-async').fromAsync, false);
defineLazy(Error, 'isError', () => (value) => binding('inspect').kindOf(value) === 'Error', false);
for (const name of ['wait', 'waitAsync', 'notify']) {
  defineLazy(Atomics, name, () => require('internal/atomics')[name], false);
}

for (const name of ['dispose', 'asyncDispose']) {
  Object.defineProperty(Symbol, name, { value: Symbol.for(`nodejs.${name}`) });
}
