// What `performance` tells of the event loop.
'use strict';

const { PerformanceEntry } = require('internal/performance/entries');
const { CONSTRUCTING } = require('internal/webidl');

const native = binding('performance');

function between(earlier, later) {
  const idle = later.idle - earlier.idle;
  const active = later.active - earlier.active;
  return { idle, active, utilization: active / (idle + active) };
}

exports.between = between;

exports.eventLoopUtilization = function eventLoopUtilization(later, earlier) {
  const loopStart = native.loopStart();
  if (loopStart < 0) return { idle: 0, active: 0, utilization: 0 };
  if (earlier) return between(earlier, later);
  const idle = native.idleTime();
  return between(later ?? { idle: 0, active: 0 }, {
    idle,
    active: native.now() - loopStart - idle,
  });
};

/** The clock starts once the engine is up, so the steps before that are all at 0. */
class PerformanceNodeTiming extends PerformanceEntry {
  nodeStart = 0;
  v8Start = 0;
  environment = 0;
  bootstrapComplete = 0;
  #loopExit = -1;

  get duration() {
    return native.now();
  }

  get loopStart() {
    return native.loopStart();
  }

  get loopExit() {
    if (this.#loopExit < 0 && process._exiting) this.#loopExit = native.now();
    return this.#loopExit;
  }

  get idleTime() {
    return native.idleTime();
  }

  get uvMetricsInfo() {
    const [loopCount, events, eventsWaiting] = native.pollCounts();
    return { loopCount, events, eventsWaiting };
  }

  toJSON() {
    const { loopStart, loopExit, idleTime } = this;
    return { ...super.toJSON(), ...this, loopStart, loopExit, idleTime };
  }
}

exports.nodeTiming = new PerformanceNodeTiming(CONSTRUCTING, 'node', 'node', 0);

exports.constants = {
  NODE_PERFORMANCE_GC_MAJOR: 4,
  NODE_PERFORMANCE_GC_MINOR: 1,
  NODE_PERFORMANCE_GC_INCREMENTAL: 8,
  NODE_PERFORMANCE_GC_WEAKCB: 16,
  NODE_PERFORMANCE_GC_FLAGS_NO: 0,
  NODE_PERFORMANCE_GC_FLAGS_CONSTRUCT_RETAINED: 2,
  NODE_PERFORMANCE_GC_FLAGS_FORCED: 4,
  NODE_PERFORMANCE_GC_FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING: 8,
  NODE_PERFORMANCE_GC_FLAGS_ALL_AVAILABLE_GARBAGE: 16,
  NODE_PERFORMANCE_GC_FLAGS_ALL_EXTERNAL_MEMORY: 32,
  NODE_PERFORMANCE_GC_FLAGS_SCHEDULE_IDLE: 64,
};
