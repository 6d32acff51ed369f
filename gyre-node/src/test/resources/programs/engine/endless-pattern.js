// A regular expression that backtracks without end can be stopped, and the program goes on.
const vm = require('vm'), { Worker } = require('worker_threads');
const endless = "/^(a+)+\\1$/.test('a'.repeat(60) + '!')";
for (const code of [endless, `for (;;) try { ${endless} } catch {}`, `'a'.repeat(60).replace(/^(a+)+\\1b/, '')`]) {
  try { vm.runInNewContext(code, {}, { timeout: 100 }); } catch (error) { console.log(error.code); }
}
console.log(/^(a+)+\1$/.test('aaaa'), require('fs').readFileSync(__filename).length > 0);

const worker = new Worker(`require('worker_threads').parentPort.postMessage(0); ${endless}`, { eval: true });
worker.on('message', () => setTimeout(() => worker.terminate(), 100)).on('exit', (code) => console.log('exit', code));
