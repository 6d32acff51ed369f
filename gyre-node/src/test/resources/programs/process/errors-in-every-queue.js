// With a handler, a throw costs only its own callback, whichever queue that came from.
const seen = [];
process.on('uncaughtException', (error, origin) => seen.push(`${error.code ?? error.message ?? error} ${origin}`));
process.on('rejectionHandled', () => seen.push('handled late'));
process.on('exit', () => console.log(seen.sort().join('\n')));
process.nextTick(() => { throw new Error('tick'); });
queueMicrotask(() => { throw new Error('microtask'); });
queueMicrotask(() => seen.push('the next microtask'));
setImmediate(() => { throw 'a string'; });
setImmediate(function recurse() { recurse(); });
let runs = 0;
const interval = setInterval(() => { if (++runs === 2) clearInterval(interval); throw new Error('interval'); }, 1);
const late = Promise.reject(42);
process.on('uncaughtException', (error, origin) => origin === 'unhandledRejection' && setImmediate(() => late.catch(() => {})));
throw new Error('main');
