// Flags: --experimental-test-module-mocks
// node:test's mock timers, properties and modules.
process.removeAllListeners('warning');
const fs = require('node:fs');
const promises = require('node:timers/promises');
const { mock } = require('node:test');

(async () => {
  const seen = [];
  mock.timers.enable({ now: 1000 });
  setTimeout(() => seen.push('late'), 30);
  clearTimeout(setTimeout(() => seen.push('never'), 5));
  const interval = setInterval((name) => seen.push(name), 10, 'tick');
  setImmediate(() => seen.push('immediate'));
  const slept = promises.setTimeout(25, 'slept');
  mock.timers.tick(25);
  clearInterval(interval);
  mock.timers.runAll();
  console.log(seen, await slept, Date.now(), new Date().getTime(), new Date(5) instanceof Date);
  mock.timers.reset();
  console.log(Date.now() > 1e12, await promises.setTimeout(1, 'real'));

  const settings = { level: 1 };
  const level = mock.property(settings, 'level', 5);
  settings.level += 1;
  console.log(settings.level, level.mock.accesses.map(({ type, value }) => `${type} ${value}`));

  const file = `${process.cwd()}/a.cjs`;
  fs.writeFileSync(file, 'exports.name = "real"');
  const mocked = mock.module(file, { namedExports: { name: 'mock' } });
  console.log((await import(file)).name, require(file).name);
  mocked.restore();
  mock.reset();
  console.log((await import(file)).name, require(file).name, settings.level);
})();
