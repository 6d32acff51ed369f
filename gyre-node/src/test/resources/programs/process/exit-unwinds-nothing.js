// process.exit runs 'exit' listeners and nothing else: no finally, tick, job or timer.
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', (code) => { console.log('exit', code); process.exitCode = 5; });
setTimeout(() => console.log('timer'), 1);
Promise.resolve().then(() => {
  process.nextTick(() => console.log('tick'));
  queueMicrotask(() => console.log('job'));
  try { process.exit('4'); } catch { console.log('catch'); } finally { console.log('finally'); }
});
