// The clock, the loop's utilisation and its delay. There is no timeline of entries.
'use strict';

const native = binding('performance');

const errors = () => require('internal/errors');

function eventLoopUtilization(later, earlier) {
  const loopStart = native.loopStart();
  if (loopStart < 0) return { idle: 0, active: 0, utilization: 0 };
  if (earlier) return between(earlier, later);
  const idle = native.idleTime();
  return between(later ?? { idle: 0, active: 0 }, {
    idle,
    active: native.now() - loopStart - idle,
  });
}

function between(earlier, later) {
  const idle = later.idle - earlier.idle;
  const active = later.active - earlier.active;
  return { idle, active, utilization: active / (idle + active) };
}

function monitorEventLoopDelay(options = {}) {
  const { validateInteger, validateObject } = require('internal/validate');
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  const DelayHistogram = require('internal/delay-histogram');
  return new DelayHistogram(native.monitorDelay(resolution));
}

const nodeTiming = {
  name: 'node',
  entryType: 'node',
  startTime: 0,
  get duration() {
    return native.now();
  },
  get loopStart() {
    return native.loopStart();
  },
  get idleTime() {
    return native.idleTime();
  },
};

class Performance {
  get timeOrigin() {
    return native.timeOrigin;
  }

  get nodeTiming() {
    return nodeTiming;
  }

  now() {
    return native.now();
  }

  toJSON() {
    const { timeOrigin } = this;
    return { nodeTiming, timeOrigin, eventLoopUtilization: eventLoopUtilization() };
  }
}
Performance.prototype.eventLoopUtilization = eventLoopUtilization;

function refuse(target, owner, names) {
  for (const name of names.split(' ')) {
    target[name] = function () {
      throw errors().unsupported(`${owner}.${name}`);
    };
  }
}
refuse(Performance.prototype, 'performance', 'mark measure clearMarks clearMeasures timerify');
refuse(Performance.prototype, 'performance', 'getEntries getEntriesByName getEntriesByType');
refuse(exports, 'perf_hooks', 'PerformanceObserver createHistogram timerify');

exports.performance = new Performance();
exports.eventLoopUtilization = eventLoopUtilization;
exports.monitorEventLoopDelay = monitorEventLoopDelay;
