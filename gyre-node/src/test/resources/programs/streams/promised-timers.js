const { getEventListeners } = require('events');
const { scheduler, setInterval, setTimeout } = require('timers/promises');
const { promiseHooks } = require('v8');

const steps = [];
const stop = promiseHooks.createHook({
  init: (promise, parent) => steps.push(parent ? 'child' : 'root'),
  settled: () => steps.push('settled'),
});
Promise.resolve().then();
stop();
console.log(steps);

(async () => {
  const controller = new AbortController();
  const { signal } = controller;
  console.log(await setTimeout(1, 'late', { signal }), getEventListeners(signal, 'abort').length);
  const never = scheduler.wait(1e6, { signal }).catch((error) => error.code);
  try {
    for await (const value of setInterval(1, 'tick', { signal })) controller.abort(value);
  } catch (error) {
    console.log(error.name, error.cause, await never);
  }
  console.log(await setTimeout('1').catch((error) => error.code));
})();
