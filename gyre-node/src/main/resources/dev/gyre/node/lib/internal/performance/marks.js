// Marks and measures.
'use strict';

const { PerformanceEntry } = require('internal/performance/entries');
const timeline = require('internal/performance/timeline');
const { validateNumber, validateObject } = require('internal/validate');
const { CONSTRUCTING, defineInterface, requireArguments } = require('internal/webidl');

const errors = () => require('internal/errors');

const { now } = binding('performance');

/** Names that stand for the times in nodeTiming. */
const MILESTONES = new Set(
  'nodeStart v8Start environment loopStart loopExit bootstrapComplete'.split(' '),
);

/** The time of the latest mark of each name. */
const latest = new Map();

const copyOf = (detail) =>
  detail === undefined ? null : require('internal/structured-clone').structuredClone(detail);

function ownName(name) {
  if (MILESTONES.has(name)) throw errors().invalidArgValue('name', name);
  return name;
}

function timestamp(time) {
  validateNumber(time, 'startTime');
  if (time >= 0) return time;
  const message = `${time} is not a valid timestamp`;
  throw errors().codedError(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', message);
}

class PerformanceMark extends PerformanceEntry {
  #detail;

  constructor(name, options = undefined) {
    requireArguments(arguments, 'name');
    if (options !== undefined && options !== null) validateObject(options, 'options');
    super(CONSTRUCTING, ownName(`${name}`), 'mark', timestamp(options?.startTime ?? now()), 0);
    this.#detail = copyOf(options?.detail);
  }

  get detail() {
    return this.#detail;
  }
}

class PerformanceMeasure extends PerformanceEntry {
  #detail;

  constructor(key, name, start, duration, detail) {
    super(key, name, 'measure', start, duration);
    this.#detail = detail;
  }

  get detail() {
    return this.#detail;
  }
}

/** `point` is a time or the name of a mark. */
function timeOf(point) {
  if (point === undefined) return undefined;
  if (typeof point === 'number') return timestamp(point);
  const name = `${point}`;
  if (MILESTONES.has(name)) return require('internal/performance/loop').nodeTiming[name];
  if (latest.has(name)) return latest.get(name);
  const DOMException = require('internal/dom-exception');
  throw new DOMException(`The "${name}" performance mark has not been set`, 'SyntaxError');
}

function boundsOf(startOrOptions, endMark) {
  if (typeof startOrOptions !== 'object') return { start: startOrOptions, end: endMark };
  const { start, end, duration } = startOrOptions ?? {};
  if (start === undefined && end === undefined) return { end: endMark };
  const refuse = (message) =>
    errors().codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);
  if (endMark !== undefined) throw refuse('endMark must not be specified');
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw refuse('Must not have options.start, options.end, and options.duration specified');
  }
  return { start, end, duration };
}

function record(type, entry) {
  timeline.announce(entry);
  timeline.keep(type, entry);
  return entry;
}

exports.PerformanceMark = defineInterface(PerformanceMark);
exports.PerformanceMeasure = defineInterface(PerformanceMeasure);

exports.mark = function mark(name, options) {
  const entry = new PerformanceMark(name, options);
  latest.set(entry.name, entry.startTime);
  return record('mark', entry);
};

exports.measure = function measure(name, startOrOptions, endMark) {
  const bounds = boundsOf(startOrOptions, endMark);
  const [from, to, length] = [bounds.start, bounds.end, bounds.duration].map(timeOf);
  const end = to ?? (length === undefined ? now() : from + length);
  const start = from ?? (length === undefined ? 0 : end - length);
  const detail = copyOf(startOrOptions?.detail);
  return record('measure', new PerformanceMeasure(CONSTRUCTING, name, start, end - start, detail));
};

exports.clearMarks = function clearMarks(name) {
  if (name === undefined) latest.clear();
  else latest.delete(ownName(name));
  timeline.clear('mark', name);
};
