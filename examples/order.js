// The order of callbacks inside an I/O callback. Order.java is the same in Java.
require('fs').stat('.', () => {
  setTimeout(() => console.log('5 timer'), 0);
  setImmediate(() => console.log('4 immediate'));
  Promise.resolve('3 promise job').then(console.log);
  process.nextTick(() => console.log('2 tick'));
  console.log('1 this callback');
});
