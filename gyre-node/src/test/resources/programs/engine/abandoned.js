// What a program still waits for survives the collector.
const junk = () => { for (let i = 0; i < 40; i++) new ArrayBuffer(4e6); };
const registry = new FinalizationRegistry(() => {}), token = {};
registry.register({}, 'held', token);
console.log(registry.unregister({}), registry.unregister(token), registry.unregister(token));
try { registry.register(token, token); } catch (error) { console.log(error.name); }

const alive = setInterval(junk, 10);
AbortSignal.timeout(60).addEventListener('abort', (event) => console.log('listened to:', event.target.reason.name));
const kept = AbortSignal.timeout(70);
AbortSignal.any([AbortSignal.timeout(80)]).onabort = () => {
  console.log('followed, and kept:', kept.aborted);
  clearInterval(alive);
};
