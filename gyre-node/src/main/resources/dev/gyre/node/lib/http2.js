// Many packages load this module in case they need it, so its parts load when they are used.
'use strict';

const { defineLazy } = require('internal/lazy');

const PARTS = {
  connect: 'connect',
  headers: 'sensitiveHeaders',
  request: 'Http2ServerRequest',
  response: 'Http2ServerResponse',
  server: 'createServer createSecureServer performServerHandshake',
  settings: 'getDefaultSettings getPackedSettings getUnpackedSettings',
};

defineLazy(exports, 'constants', () => require('internal/http2/constants'));
for (const [id, names] of Object.entries(PARTS)) {
  for (const name of names.split(' ')) {
    defineLazy(exports, name, () => require(`internal/http2/${id}`)[name]);
  }
}
