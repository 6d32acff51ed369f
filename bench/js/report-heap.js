// Preloaded with --expose-gc: prints the bytes of live heap on SIGUSR2.
'use strict';

process.on('SIGUSR2', () => {
  globalThis.gc();
  console.log(`${process.memoryUsage().heapUsed}`);
});
