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
  const telling = (it) =>
    Object.defineProperty(it, 'enabled', {
      get: () => enabled,
      enumerable: true,
      configurable: true,
    });
  function log(...values) {
    if (!enabled) return;
    const colors = require('internal/stdio').isColored(2);
    const { formatWithOptions } = require('internal/util/format');
    const [pid, message] = [[process.pid], values].map((it) =>
      formatWithOptions({ colors }, ...it),
    );
    require('internal/stdio').print(2, `${section.toUpperCase()} ${pid}: ${message}\n`);
  }
  function logger(...values) {
    const notify = onFirstUse;
    onFirstUse = undefined;
    if (typeof notify === 'function') notify(telling(log));
    log(...values);
  }
  return telling(logger);
};
exports.debug = exports.debuglog;
