'use strict';

const { Socket } = require('internal/dgram/socket');

Object.assign(Socket.prototype, require('internal/dgram/settings'));

function createSocket(type, listener) {
  return new Socket(type, listener);
}

module.exports = { Socket, createSocket };
