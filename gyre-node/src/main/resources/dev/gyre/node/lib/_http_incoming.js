// An old name for a part of http, which some packages still load.
'use strict';

exports.IncomingMessage = require('http').IncomingMessage;
