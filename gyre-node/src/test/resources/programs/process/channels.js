const { AsyncLocalStorage } = require('async_hooks');
const dc = require('diagnostics_channel');

const storage = new AsyncLocalStorage();
const tracer = dc.tracingChannel('work');
const events = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
const report = (context, name) => console.log(name, context);
tracer.subscribe(Object.fromEntries(events.map((event) => [event, report])));
tracer.start.bindStore(storage, ({ id }) => id);

tracer.traceSync(() => storage.getStore(), { id: 1 });
tracer.tracePromise(() => Promise.reject('broken'), { id: 2 }).catch(console.log);
tracer.traceCallback((done) => setImmediate(done, null, 'late'), -1, { id: 3 }, null, console.log);
console.log(dc.hasSubscribers('tracing:work:end'), dc.unsubscribe('other', report));
