'use strict';

const { defineLazy } = require('internal/lazy');

defineLazy(exports, 'Agent', () => require('internal/http/secure-agent').Agent);
defineLazy(exports, 'globalAgent', () => {
  const { Agent } = require('internal/http/secure-agent');
  return require('internal/http/agent').createGlobalAgent(Agent);
});
defineLazy(exports, 'Server', () => require('internal/http/secure-server').Server);

exports.createServer = function createServer(options, requestListener) {
  return new (require('internal/http/secure-server').Server)(options, requestListener);
};

function request(...args) {
  const { ClientRequest } = require('internal/http/request');
  const { options, callback } = require('internal/http/request-options').readArguments(args);
  return new ClientRequest({ ...options, _defaultAgent: exports.globalAgent }, callback);
}
exports.request = request;

exports.get = function get(url, options, callback) {
  return request(url, options, callback).end();
};
