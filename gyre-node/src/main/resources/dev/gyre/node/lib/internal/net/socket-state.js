// What a net.Socket keeps out of a program's sight.
'use strict';

const { codedError } = require('internal/errors');

const STATE = Symbol('socket');

const closedError = () => codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');

class State {
  reading = false;
  bytesSent = 0;
  /** The callback of a write or end that waits for a handle, in case none ever comes. */
  held = undefined;
  connector = undefined;
  blockList = undefined;
  /** Takes the data in place of the stream, with the onread option. */
  reader = undefined;
  onDestroyed = undefined;
  idleTimer = undefined;
  /** How much of a write was left when the idle time last began. */
  lastUnsent = 0;
  resetOnClose = false;
  local = undefined;
  remote = undefined;
  // These four apply again to each new handle.
  noDelay = false;
  keepAliveIdle = undefined;
  typeOfService = 0;
  referenced = true;
}

module.exports = { STATE, State, closedError };
