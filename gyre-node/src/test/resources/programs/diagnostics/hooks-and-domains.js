// createHook follows a resource from its start to its end, and a domain takes its errors.
const { AsyncResource, createHook, executionAsyncId } = require('async_hooks');
const domain = require('domain');
const EventEmitter = require('events');

const types = new Map();
const seen = [];
const note = (step) => (id) => types.has(id) && seen.push(`${step} ${types.get(id)}`);
const hook = createHook({
  init(id, type) {
    if (type === 'Timeout' || type === 'Own') note('init')(types.set(id, type) && id);
  },
  before: note('before'),
  after: note('after'),
}).enable();

setTimeout(() => {
  const own = new AsyncResource('Own');
  own.runInAsyncScope(() => console.log(types.get(executionAsyncId()), types.get(own.triggerAsyncId())));
  setImmediate(inDomain);
});

function inDomain() {
  hook.disable();
  console.log(seen);
  const guard = domain.create().on('error', (error) => console.log('caught', error.message, error.domainThrown));
  guard.run(() => {
    new EventEmitter().emit('error', new Error('emitted'));
    require('fs').stat('.', () => {
      throw new Error('thrown');
    });
  });
}
