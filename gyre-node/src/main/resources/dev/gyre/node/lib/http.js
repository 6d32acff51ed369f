'use strict';

const { defineLazy } = require('internal/lazy');
const { validateInteger } = require('internal/validate');

for (const [id, names] of Object.entries({
  agent: ['Agent'],
  headers: ['validateHeaderName', 'validateHeaderValue'],
  incoming: ['IncomingMessage'],
  outgoing: ['OutgoingMessage'],
  request: ['ClientRequest'],
  response: ['STATUS_CODES', 'ServerResponse'],
  server: ['Server'],
  settings: ['maxHeaderSize'],
})) {
  for (const name of names) defineLazy(exports, name, () => require(`internal/http/${id}`)[name]);
}
defineLazy(
  exports,
  '_connectionListener',
  () => require('internal/http/server').connectionListener,
);
defineLazy(exports, 'globalAgent', () => {
  const { Agent, createGlobalAgent } = require('internal/http/agent');
  return createGlobalAgent(Agent);
});
for (const [name, id] of Object.entries({
  CloseEvent: 'internal/websocket/events',
  MessageEvent: 'internal/events/message-event',
  WebSocket: 'internal/websocket/websocket',
})) {
  defineLazy(exports, name, () => require(id)[name]);
}
defineLazy(
  exports,
  'setGlobalProxyFromEnv',
  () => require('internal/http/global-proxy').setGlobalProxyFromEnv,
);

exports.METHODS = binding('http').methods;

exports.createServer = function createServer(options, requestListener) {
  return new (require('internal/http/server').Server)(options, requestListener);
};

// These do not call through the exports, which tracing and mocking packages wrap one by one.
function request(url, options, callback) {
  return new (require('internal/http/request').ClientRequest)(url, options, callback);
}
exports.request = request;

exports.get = function get(url, options, callback) {
  return request(url, options, callback).end();
};

/** A parser costs too little to be worth a pool, so none is ever idle. */
exports.setMaxIdleHTTPParsers = function setMaxIdleHTTPParsers(max) {
  validateInteger(max, 'max', 1);
};
