// Loggers that the NODE_DEBUG variable switches on.
'use strict';

function isSelected(section) {
  return (process.env.NODE_DEBUG ?? '').split(',').some((pattern) => {
    const source = pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*');
    return pattern !== '' && new RegExp(`^${source}$`, 'i').test(section);
  });
}

exports.debuglog = function debuglog(section, onFirstUse) {
  const enabled = isSelected(section);
  function log(...values) {
    if (!enabled) return;
    const message = require('internal/util/format').format(...values);
    require('internal/stdio').print(2, `${section.toUpperCase()} ${process.pid}: ${message}\n`);
  }
  function logger(...values) {
    const notify = onFirstUse;
    onFirstUse = undefined;
    if (typeof notify === 'function') notify(Object.assign(log, { enabled }));
    log(...values);
  }
  return Object.assign(logger, { enabled });
};
exports.debug = exports.debuglog;
