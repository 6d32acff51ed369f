// process.permission, under --permission.
'use strict';

const { mayRead, mayWrite } = binding('permissions');
const { absolute, flags } = binding('modules');

const SCOPES = {
  __proto__: null,
  fs: (path) => mayRead(path) && mayWrite(path),
  'fs.read': mayRead,
  'fs.write': mayWrite,
  child: () => '--allow-child-process' in flags,
  worker: () => '--allow-worker' in flags,
};

exports.has = function has(scope, reference = '/') {
  const { validateString } = require('internal/validate');
  validateString(scope, 'scope');
  const path = Buffer.isBuffer(reference) ? reference.toString() : reference;
  validateString(path, 'reference');
  return SCOPES[scope]?.(absolute(path)) ?? false;
};
