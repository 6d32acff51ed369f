// A thenable runs in the store of the code that handed it to a promise.
const { AsyncLocalStorage } = require('async_hooks');
const store = new AsyncLocalStorage();
const query = (name) => ({ then(done) { console.log(name, store.getStore()); done(); } });
const lazy = (name) => ({ get then() { console.log(name, store.getStore()); return undefined; } });
for (const event of ['unhandledRejection', 'uncaughtException']) process.on(event, (reason) => console.log(reason, store.getStore()));
async function job() {
  await Promise.resolve().then(() => query('then'));
  await Promise.reject().catch(() => query('catch'));
  await Promise.resolve().finally(() => query('finally'));
  await Promise.resolve().then(() => lazy('getter'));
  await Promise.try(() => query('try'));
  await Promise.any([query('any')]);
  await (async () => (await 0, query('returned')))();
  Promise.resolve().then(() => { throw 'thrown in a handler'; });
  Promise.reject('rejected');
  Promise.reject('passed through').then(() => {}).then(() => {});
  setImmediate(() => { throw 'uncaught'; });
}
store.run('a', job);
store.run('b', job);
