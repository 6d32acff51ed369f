'use strict';

const { defineUnsupported } = require('internal/errors');
const { connectArguments } = require('internal/net/addresses');
const { defaults } = require('internal/net/connect');
const { Server } = require('internal/net/server');
const { Socket } = require('internal/net/socket');

const isIP = (text) => binding('dns').ipVersion(text);

function connect(...args) {
  const { options, callback } = connectArguments(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, callback);
}

module.exports = {
  Server,
  Socket,
  Stream: Socket,
  connect,
  createConnection: connect,
  createServer: (options, listener) => new Server(options, listener),
  getDefaultAutoSelectFamilyAttemptTimeout: () => defaults.attemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout(millis) {
    require('internal/validate').validateInteger(millis, 'value', 1, 2 ** 31 - 1);
    defaults.attemptTimeout = Math.max(millis, 10);
  },
  isIP,
  isIPv4: (text) => isIP(text) === 4,
  isIPv6: (text) => isIP(text) === 6,
};
defineUnsupported(module.exports, 'net', ['BlockList', 'SocketAddress']);
