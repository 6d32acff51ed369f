// The entries that cost something to make, and so are made only once they are first observed.
'use strict';

const { PerformanceNodeEntry, beginSpan } = require('internal/performance/timerify');
const timeline = require('internal/performance/timeline');

const native = binding('performance');

const [MINOR, MAJOR] = [1, 4];

function collections() {
  native.watchCollector((isMajor, duration) => {
    const detail = { kind: isMajor ? MAJOR : MINOR, flags: 0 };
    const start = Math.max(0, native.now() - duration);
    timeline.announce(new PerformanceNodeEntry('gc', 'gc', start, duration, detail));
  });
}

function exchanges() {
  const channels = require('internal/http/channels');
  const spans = new WeakMap();
  const end = (request, req, { statusCode, statusMessage }, headers) =>
    spans.get(request)?.({ req, res: { statusCode, statusMessage, headers } });
  channels.serverRequestStart.subscribe(({ request }) => {
    spans.set(request, beginSpan('http', 'HttpRequest'));
  });
  channels.serverResponseFinish.subscribe(({ request, response }) => {
    const { method, url, headers } = request;
    end(request, { method, url, headers }, response, response.getHeaders());
  });
  channels.clientRequestStart.subscribe(({ request }) => {
    spans.set(request, beginSpan('http', 'HttpClient'));
  });
  channels.clientResponseFinish.subscribe(({ request, response }) => {
    const { method, protocol, host, path } = request;
    const headers = request.getHeaders();
    const url = `${protocol}//${headers.host ?? host}${path}`;
    end(request, { method, url, headers }, response, response.headers);
  });
}

const unstarted = new Map(Object.entries({ gc: collections, http: exchanges }));

exports.start = function start(type) {
  unstarted.get(type)?.();
  unstarted.delete(type);
};
