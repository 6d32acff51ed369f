// Repeats the job that a module makes. Prints its first result's length, and then the milliseconds that a
// call takes in each of two halves of the given seconds. PackageHost does the same from Java.
'use strict';

async function main(module, seconds) {
  const job = await require(module)();
  console.log((await job()).length);
  for (let half = 0; half < 2; half++) {
    const began = performance.now();
    let calls = 0;
    for (; performance.now() - began < seconds * 500; calls++) await job();
    console.log((performance.now() - began) / calls);
  }
}

main(...process.argv.slice(2));
