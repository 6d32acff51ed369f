'use strict';

const { monitorEventLoopDelay, performance: imported } = require('perf_hooks');

console.log(imported === performance, performance.eventLoopUtilization());
console.log(Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 1000);

for (const options of [null, { resolution: 0 }, { resolution: 'x' }]) {
  try {
    monitorEventLoopDelay(options);
  } catch (error) {
    console.log(error.code);
  }
}

const delay = monitorEventLoopDelay({ resolution: 1 });
console.log(delay.count, delay.min, delay.max, delay.mean, delay.stddev);
console.log([...delay.percentiles], delay.enable(), delay.enable());

function after(condition, next) {
  setTimeout(() => (condition() ? next() : after(condition, next)), 5);
}

function block() {
  const before = performance.eventLoopUtilization();
  const start = performance.now();
  while (performance.now() - start < 50);
  const during = performance.eventLoopUtilization(before);
  console.log(during.idle, during.active >= 50, during.utilization, before.utilization < 1);
  const { count } = delay;
  after(() => delay.count > count, finish);
}

function finish() {
  console.log(delay.disable(), delay.disable(), delay.max >= 49e6, delay.min <= delay.mean);
  console.log(delay.percentile(100) === delay.max, delay.percentiles.has(100));
  delay.reset();
  console.log(delay.count, delay.max);
}

after(() => delay.count > 0 && performance.eventLoopUtilization().idle > 0, block);
