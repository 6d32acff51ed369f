// A worker is held to its heap limit, wherever it keeps its data. Buffers do not count.
const { Worker } = require('worker_threads');
const run = (code) => new Promise((done) => {
  const resourceLimits = { maxOldGenerationSizeMb: 16, maxYoungGenerationSizeMb: 4 };
  new Worker(`const block = new Array(5000).fill(0.5); ${code}`, { eval: true, resourceLimits }).on('error', (error) => console.log(error.code)).on('exit', done);
});
(async () => {
  console.log(await run('(() => { const kept = new Map(); for (let i = 0; ; i++) try { kept.set(i, block.slice()); } catch {} })()'));
  console.log(await run('{ let list; setInterval(() => { for (let i = 0; i < 50; i++) list = { list, data: block.slice() }; }); }'));
  console.log(await run('const kept = Buffer.alloc(6e7); for (let i = 0; i < 2000; i++) block.slice(); kept[0] = 1;'));
})();
