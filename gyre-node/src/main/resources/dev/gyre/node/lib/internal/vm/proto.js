// --disable-proto, for the program's global scope and those of `vm`.
'use strict';

function refuse() {
  const message = 'The `Object.prototype.__proto__` accessor has been disabled';
  throw require('internal/errors').codedError(Error, 'ERR_PROTO_ACCESS', message);
}

exports.disableIn = function disableIn({ Object: { prototype } }) {
  const mode = binding('modules').flags['--disable-proto'].at(-1);
  if (mode === 'delete') Reflect.deleteProperty(prototype, '__proto__');
  else Object.defineProperty(prototype, '__proto__', { get: refuse, set: refuse });
};
