// An old name for a part of http, which some packages still load.
'use strict';

const { Agent, globalAgent } = require('http');

module.exports = { Agent, globalAgent };
