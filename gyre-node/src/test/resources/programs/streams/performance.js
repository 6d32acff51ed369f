const { createHistogram, timerify } = require('perf_hooks');

const codeOf = (run) => {
  try {
    return run();
  } catch (error) {
    return `${error.name} ${error.code}`;
  }
};

new PerformanceObserver((list, observer) => {
  console.log(list.getEntries().map(({ entryType, name }) => `${entryType} ${name}`).sort());
  observer.disconnect();
}).observe({ entryTypes: ['measure', 'function'] });

performance.mark('b', { startTime: 30 });
console.log(performance.mark('a', { startTime: 10, detail: { n: 1 } }));
console.log(performance.measure('ab', 'a', 'b').toJSON());
console.log(performance.measure('before b', { end: 'b', duration: 5 }).startTime);
console.log(performance.getEntriesByType('mark').map(({ name }) => name));
performance.clearMarks('a');
console.log(codeOf(() => performance.measure('gone', 'a')));
console.log(codeOf(() => performance.mark('early', { startTime: -1 })));
console.log(codeOf(() => new PerformanceEntry()));

const histogram = createHistogram();
console.log(histogram.minBigInt, histogram.mean);
for (const value of [1, 2n, 3, 1000]) histogram.record(value);
const sum = createHistogram();
sum.add(histogram);
console.log(sum.count, sum.min, sum.max, sum.mean, sum.percentile(50));
console.log(timerify(Math.max, { histogram })(1, 2), histogram.count);
console.log(performance.nodeTiming.uvMetricsInfo, performance instanceof EventTarget);
