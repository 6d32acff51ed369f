// Resource timing: the entries that an HTTP client reports, and their bounded buffer.
'use strict';

const { PerformanceEntry } = require('internal/performance/entries');
const timeline = require('internal/performance/timeline');
const { CONSTRUCTING, defineInterface } = require('internal/webidl');

/** The standard counts this much for a response's headers. */
const HEADER_SIZE = 300;

let limit = 250;

/** Entries that found the buffer full, until listeners have had their chance to make room. */
const overflow = [];

/** Each attribute, from what the client reported. */
const ATTRIBUTES = {
  initiatorType: (report) => report.initiatorType,
  nextHopProtocol: ({ connection }) => connection?.ALPNNegotiatedProtocol,
  workerStart: ({ timing }) => timing.finalServiceWorkerStartTime,
  redirectStart: ({ timing }) => timing.redirectStartTime,
  redirectEnd: ({ timing }) => timing.redirectEndTime,
  fetchStart: ({ timing }) => timing.postRedirectStartTime,
  domainLookupStart: ({ connection }) => connection?.domainLookupStartTime,
  domainLookupEnd: ({ connection }) => connection?.domainLookupEndTime,
  connectStart: ({ connection }) => connection?.connectionStartTime,
  connectEnd: ({ connection }) => connection?.connectionEndTime,
  secureConnectionStart: ({ connection }) => connection?.secureConnectionStartTime,
  requestStart: ({ timing }) => timing.finalNetworkRequestStartTime,
  responseStart: ({ timing }) => timing.finalNetworkResponseStartTime,
  responseEnd: ({ timing }) => timing.endTime,
  transferSize({ timing, cacheMode }) {
    if (cacheMode === 'local') return 0;
    return HEADER_SIZE + (cacheMode === 'validated' ? 0 : timing.encodedBodySize);
  },
  encodedBodySize: ({ timing }) => timing.encodedBodySize,
  decodedBodySize: ({ timing }) => timing.decodedBodySize,
  deliveryType: (report) => report.deliveryType,
  responseStatus: (report) => report.responseStatus,
};

class PerformanceResourceTiming extends PerformanceEntry {
  #report;

  static {
    for (const [name, read] of Object.entries(ATTRIBUTES)) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return read(this.#report);
        },
        configurable: true,
      });
    }
  }

  constructor(key, url, report) {
    const { startTime, endTime } = report?.timing ?? {};
    super(key, url, 'resource', startTime, endTime - startTime);
    this.#report = report;
  }

  toJSON() {
    const attributes = Object.keys(ATTRIBUTES).map((name) => [name, this[name]]);
    return { ...super.toJSON(), ...Object.fromEntries(attributes) };
  }
}

const room = () => Math.max(0, limit - timeline.count('resource'));

function drainOverflow() {
  while (overflow.length > 0) {
    const waiting = overflow.length;
    const { performance } = require('perf_hooks');
    require('internal/events/target').fire(performance, 'resourcetimingbufferfull');
    for (const entry of overflow.splice(0, room())) timeline.keep('resource', entry);
    if (overflow.length >= waiting) overflow.length = 0;
  }
}

exports.PerformanceResourceTiming = defineInterface(PerformanceResourceTiming);

exports.setLimit = (size) => {
  limit = size;
};

exports.markResourceTiming = function markResourceTiming(
  timing,
  url,
  initiatorType,
  global,
  cacheMode,
  bodyInfo,
  responseStatus,
  deliveryType = '',
) {
  const connection = timing.finalConnectionTimingInfo;
  const report = { timing, connection, initiatorType, cacheMode, responseStatus, deliveryType };
  const entry = new PerformanceResourceTiming(CONSTRUCTING, url, report);
  timeline.announce(entry);
  if (overflow.length === 0 && room() > 0) timeline.keep('resource', entry);
  else if (overflow.push(entry) === 1) require('timers').setImmediate(drainOverflow);
  return entry;
};
