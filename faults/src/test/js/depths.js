// As Depths.java, but that a call that threw may have had its effect too, as in Node.
'use strict';

const ROUNDS = Number(process.argv[2]);
const tasks = [];
let latestTimeout = -1;
let outOfOrder = 0;

function onFullStack(action) {
  try {
    onFullStack(action);
  } catch {
    action();
  }
}

function schedule(run, scheduler) {
  const task = { expected: 1, runs: 0 };
  tasks.push(task);
  run(() => {
    let hasReturned = false;
    scheduler(() => hasReturned && ++task.runs);
    hasReturned = true;
  });
}

function never() {
  const task = { expected: 0, runs: 0 };
  tasks.push(task);
  return () => task.runs++;
}

function timedOut(place, task) {
  if (!task()) return;
  if (place <= latestTimeout) outOfOrder++;
  latestTimeout = place;
}

for (let round = 0; round < ROUNDS; round++) {
  const run = round === 0 ? (action) => action() : onFullStack;
  schedule(run, process.nextTick);
  schedule(run, setImmediate);
  schedule(run, (task) => Promise.resolve().then(task));
  schedule(run, (task) => setTimeout(timedOut, 1, round, task));
  for (const timeout of [setTimeout(never(), 2), setTimeout(never(), 100_000)]) {
    run(() => clearTimeout(timeout));
  }
  const immediate = setImmediate(never());
  run(() => clearImmediate(immediate));
}

process.on('exit', () => {
  const lost = tasks.filter(({ runs, expected }) => runs < expected).length;
  const repeated = tasks.filter(({ runs, expected }) => runs > expected).length;
  console.log(`lost ${lost}, repeated ${repeated}, out of order ${outOfOrder}`);
});
