const EventEmitter = require('events');
const { errorMonitor, on, once } = EventEmitter;

function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const emitter = new EventEmitter();
const first = (...args) => console.log('first', args);
emitter.on('removeListener', (name, listener) => console.log('removed', name, typeof listener));
emitter.on('newListener', (name, listener) => console.log('adding', name, listener.name));
emitter.on('a', first).once('a', function second() {
  console.log('second', this === emitter);
  emitter.off('a', first);
});
emitter.prependOnceListener('a', function front() {
  emitter.on('a', function late() {});
});
console.log(emitter.listeners('a'), emitter.rawListeners('a')[0].listener, emitter.eventNames());
console.log(emitter.emit('a', 1, 2), emitter.emit('b'), emitter.listenerCount('a', first));
console.log(emitter.removeAllListeners().eventNames());

attempt(() => emitter.on('a', 'text'));
attempt(() => emitter.setMaxListeners(-1));
attempt(() => emitter.emit('error', { reason: 1 }));
emitter.on(errorMonitor, (error) => console.log('monitored', error.message));
attempt(() => emitter.emit('error', new RangeError('nobody listens')));

function Legacy() {}
Legacy.prototype = Object.create(EventEmitter.prototype);
new Legacy().on('x', first).emit('x', 'without the constructor');
console.log(new Legacy().listenerCount('x'));

process.removeAllListeners('warning');
process.on('warning', ({ name, message, count }) => console.log(name, message, count));
emitter.setMaxListeners(1).on('leak', first).on('leak', first).on('leak', first);

async function main() {
  const capturing = new EventEmitter({ captureRejections: true });
  capturing.on('go', () => Promise.reject(new Error('captured'))).emit('go');
  console.log((await once(capturing, 'error'))[0].message);

  const source = new EventEmitter();
  const values = on(source, 'value', { close: ['end'] });
  for (const name of ['value', 'value', 'end', 'value']) source.emit(name, name.length);
  for await (const value of values) console.log(value);

  const controller = new AbortController();
  const waiting = once(source, 'never', { signal: AbortSignal.any([controller.signal]) });
  controller.abort();
  await waiting.catch(({ name, code, cause }) => console.log(name, code, cause.name, cause.code));
  console.log(controller, source.eventNames());
}
main();
