// An old name for a part of http, which some packages still load.
'use strict';

exports.ClientRequest = require('http').ClientRequest;
