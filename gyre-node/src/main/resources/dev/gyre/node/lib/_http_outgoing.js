// An old name for a part of http, which some packages still load.
'use strict';

const { OutgoingMessage, validateHeaderName, validateHeaderValue } = require('http');

module.exports = {
  OutgoingMessage,
  validateHeaderName,
  validateHeaderValue,
  kHighWaterMark: require('internal/http/outgoing').HIGH_WATER_MARK,
};
