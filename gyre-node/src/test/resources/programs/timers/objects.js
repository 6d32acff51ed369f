const timers = require('timers/promises');
const timeout = setTimeout(function (a, b) { console.log(this === timeout, a, b); }, 1, 'a', 'b');
console.log(timeout.hasRef(), timeout.unref().hasRef(), timeout.ref().hasRef());
clearTimeout(+setTimeout(() => console.log('cleared by number'), 1));
clearTimeout(setInterval(() => console.log('cleared as a timeout'), 1));
setTimeout(() => console.log('closed'), 1).close().refresh();
for (const nothing of [undefined, null, {}, 12345]) { clearTimeout(nothing); clearImmediate(nothing); }
for (const schedule of [setTimeout, setInterval, setImmediate, queueMicrotask, process.nextTick]) {
  try { schedule('code'); } catch (error) { console.log(String(error)); }
}
(async () => {
  console.log(await timers.setTimeout(5, 'waited'), await timers.setImmediate('soon'));
  const immediate = setImmediate((value) => console.log(value, immediate.hasRef()), 'immediate');
  await require('util').promisify(setTimeout)(5);
  setImmediate(() => console.log('unreferenced')).unref();
})();
