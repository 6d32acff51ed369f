// The `performance` object. Reading the clock loads nothing of the timeline.
'use strict';

const { EventTarget, defineHandler } = require('internal/events/target');
const { defineLazy } = require('internal/lazy');
const webidl = require('internal/webidl');

const { CONSTRUCTING, INSPECT, requireArguments } = webidl;
const native = binding('performance');

/** The files of internal/performance, each loaded on first use. */
const parts = {};
for (const name of 'entries histogram loop observer resources timeline timerify marks'.split(' ')) {
  defineLazy(parts, name, () => require(`internal/performance/${name}`));
}

const optional = (name) => (name === undefined ? undefined : `${name}`);

class Performance extends EventTarget {
  constructor(key = undefined) {
    if (key !== CONSTRUCTING) throw webidl.illegalConstructor();
    super();
  }

  get timeOrigin() {
    return native.timeOrigin;
  }

  get nodeTiming() {
    return parts.loop.nodeTiming;
  }

  now() {
    return native.now();
  }

  mark(name, options = undefined) {
    requireArguments(arguments, 'name');
    return parts.marks.mark(name, options);
  }

  measure(name, startOrOptions = undefined, endMark = undefined) {
    requireArguments(arguments, 'name');
    return parts.marks.measure(`${name}`, startOrOptions, endMark);
  }

  clearMarks(name = undefined) {
    parts.marks.clearMarks(optional(name));
  }

  clearMeasures(name = undefined) {
    parts.timeline.clear('measure', optional(name));
  }

  clearResourceTimings(name = undefined) {
    parts.timeline.clear('resource', optional(name));
  }

  getEntries() {
    return parts.timeline.find();
  }

  getEntriesByName(name, type = undefined) {
    requireArguments(arguments, 'name');
    return parts.timeline.find(`${name}`, optional(type));
  }

  getEntriesByType(type) {
    requireArguments(arguments, 'type');
    return parts.timeline.find(undefined, `${type}`);
  }

  setResourceTimingBufferSize(maxSize) {
    requireArguments(arguments, 'maxSize');
    parts.resources.setLimit(maxSize >>> 0);
  }

  toJSON() {
    const { nodeTiming, timeOrigin } = this;
    return { nodeTiming, timeOrigin, eventLoopUtilization: exports.eventLoopUtilization() };
  }

  [INSPECT](depth, options) {
    const { nodeTiming, timeOrigin } = this;
    return webidl.showFields(this, { nodeTiming, timeOrigin }, depth, options);
  }
}

webidl.defineInterface(Performance);
defineHandler(Performance, 'resourcetimingbufferfull');

exports.Performance = Performance;
exports.performance = new Performance(CONSTRUCTING);

for (const [part, names] of Object.entries({
  entries: 'PerformanceEntry',
  marks: 'PerformanceMark PerformanceMeasure',
  observer: 'PerformanceObserver PerformanceObserverEntryList',
  resources: 'PerformanceResourceTiming',
  histogram: 'createHistogram monitorEventLoopDelay',
  loop: 'constants eventLoopUtilization',
  timerify: 'timerify',
})) {
  for (const name of names.split(' ')) defineLazy(exports, name, () => parts[part][name]);
}
for (const [name, part] of Object.entries({
  eventLoopUtilization: 'loop',
  markResourceTiming: 'resources',
  timerify: 'timerify',
})) {
  defineLazy(Performance.prototype, name, () => parts[part][name], false);
}
