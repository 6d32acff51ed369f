// An old name for a part of http, which some packages still load.
'use strict';

const { defineUnsupported } = require('internal/errors');

const native = binding('http');

exports.CRLF = '\r\n';
exports.chunkExpression = /\bchunked\b/i;
exports.continueExpression = /\b100-continue\b/i;
exports.methods = [...native.methods];
exports._checkIsHttpToken = (text) => native.isToken(text);
exports._checkInvalidHeaderChar = (text) => !native.isText(text);
defineUnsupported(exports, '_http_common', ['HTTPParser', 'freeParser']);
