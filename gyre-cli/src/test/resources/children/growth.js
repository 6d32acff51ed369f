// Run in a small heap: what the program no longer holds is freed, and at no growing cost.
const { EventEmitter } = require('events');
const padding = '.'.repeat(8000), live = [];
const emitter = new EventEmitter(), tables = [{}, new Proxy({}, { deleteProperty: Reflect.deleteProperty }), []];
for (let id = 0; id < 16000; id++) {
  const key = id + padding, old = live.push(key) > 5 && live.shift();
  for (const table of tables) {
    table[key] = id;
    delete table[old];
  }
  emitter.once(key, () => {}).emit(key);
}
console.log(tables.map((table) => Object.keys(table).length), emitter.eventNames());

(async () => {
  const block = new Array(2000).fill(0.5);
  for (let id = 0; id < 1e4; id++) {
    AbortSignal.timeout(6e5).payload = block.slice();
    if (id % 500 === 0) await new Promise(setImmediate);
  }
  const greedy = new (require('worker_threads').Worker)('const kept = [], block = new Array(5000).fill(0.5); for (;;) kept.push(block.slice());', {
    eval: true,
    resourceLimits: { maxOldGenerationSizeMb: 200 },
  });
  greedy.on('error', (error) => console.log(error.code)).on('exit', (code) => console.log(code));
})();
