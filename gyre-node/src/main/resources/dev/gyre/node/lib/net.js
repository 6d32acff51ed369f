'use strict';

const { defineLazy } = require('internal/lazy');
const { connectArguments, isIP } = require('internal/net/addresses');
const { Server } = require('internal/net/server');
const { Socket } = require('internal/net/socket');
const { validateBoolean } = require('internal/validate');

const connecting = () => require('internal/net/connect');

function connect(...args) {
  const { options, callback } = connectArguments(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, callback);
}

function createServer(options, listener) {
  return new Server(options, listener);
}

module.exports = {
  Server,
  Socket,
  Stream: Socket,
  connect,
  createConnection: connect,
  createServer,
  getDefaultAutoSelectFamily: () => connecting().defaults.autoSelectFamily,
  setDefaultAutoSelectFamily(value) {
    validateBoolean(value, 'value');
    connecting().defaults.autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => connecting().defaults.attemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout(millis) {
    connecting().defaults.attemptTimeout = connecting().attemptTimeoutOf(millis, 'value');
  },
  isIP,
  isIPv4: (text) => isIP(text) === 4,
  isIPv6: (text) => isIP(text) === 6,
};
defineLazy(module.exports, 'BlockList', () => require('internal/net/block-list').BlockList);
defineLazy(
  module.exports,
  'SocketAddress',
  () => require('internal/net/socket-address').SocketAddress,
);
