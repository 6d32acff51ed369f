// An old name for a part of http, which some packages still load.
'use strict';

const { STATUS_CODES, Server, ServerResponse, _connectionListener } = require('http');

module.exports = {
  STATUS_CODES,
  Server,
  ServerResponse,
  _connectionListener,
  kConnectionsCheckingInterval: require('internal/http/server').DEADLINE_TIMER,
};
