// The entries that `performance` keeps, and who hears of new ones.
'use strict';

const { select } = require('internal/performance/entries');

const LEAK_THRESHOLD = 1e6;
const CLEARED_BY = { mark: 'clearMarks', measure: 'clearMeasures' };

const kept = new Map(['mark', 'measure', 'resource'].map((type) => [type, []]));

/** Functions that are given each new entry. */
const subscribers = new Set();

function warnOfLeak(entryType, count) {
  const warning = new Error(
    `Possible perf_hooks memory leak detected. ${count} ${entryType} entries added to the global ` +
      `performance entry buffer. Use performance.${CLEARED_BY[entryType]} to clear the buffer.`,
  );
  const name = 'MaxPerformanceEntryBufferExceededWarning';
  process.emitWarning(Object.assign(warning, { name, entryType, count }));
}

module.exports = {
  subscribers,

  announce(entry) {
    if (subscribers.size > 0) for (const receive of subscribers) receive(entry);
  },

  keep(type, entry) {
    const count = kept.get(type).push(entry);
    if (count === LEAK_THRESHOLD + 1 && type in CLEARED_BY) warnOfLeak(type, count);
  },

  count: (type) => kept.get(type).length,

  find(name, type) {
    return select(type === undefined ? [].concat(...kept.values()) : (kept.get(type) ?? []), name);
  },

  clear(type, name) {
    kept.set(type, name === undefined ? [] : kept.get(type).filter((entry) => entry.name !== name));
  },
};
