// Gyre speaks no HTTP/2. This is enough for packages that load the module in case they need it.
'use strict';

const { Readable, Stream } = require('stream');
const { defineUnsupported, unsupported } = require('internal/errors');
const { defineLazy } = require('internal/lazy');

defineLazy(exports, 'constants', () => require('internal/http/http2-constants'));
defineUnsupported(exports, 'http2', [
  'connect',
  'createSecureServer',
  'createServer',
  'getDefaultSettings',
  'getPackedSettings',
  'getUnpackedSettings',
  'performServerHandshake',
]);

exports.sensitiveHeaders = Symbol('sensitiveHeaders');

exports.Http2ServerRequest = class Http2ServerRequest extends Readable {
  constructor() {
    throw unsupported('http2.Http2ServerRequest');
  }
};

exports.Http2ServerResponse = class Http2ServerResponse extends Stream {
  constructor() {
    throw unsupported('http2.Http2ServerResponse');
  }
};
