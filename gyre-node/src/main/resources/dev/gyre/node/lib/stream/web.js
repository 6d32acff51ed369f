'use strict';

const { defineLazy } = require('internal/lazy');

Object.assign(exports, require('internal/web-streams/package'));
require('internal/web-streams/node-protocols').addTo(exports);

for (const name of ['TextEncoder', 'TextDecoder', 'Compression', 'Decompression']) {
  defineLazy(
    exports,
    `${name}Stream`,
    () => require('internal/web-streams/codecs')[`${name}Stream`],
  );
}
