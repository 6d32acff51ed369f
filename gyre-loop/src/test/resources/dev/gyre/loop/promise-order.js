// The reference for PromiseOrderTest. promise-order.out is what Node prints for it.
const ok = () => Promise.resolve(1);
const bad = () => Promise.reject(new Error());
const same = (value) => value;
const fail = () => {
  throw new Error();
};
const watch = (name, promise) =>
  promise.then(
    () => console.log(name),
    () => console.log(`${name} rejected`),
  );

let ruler = ok();
for (let job = 1; job <= 7; job++) ruler = ruler.then(() => console.log(`-- ${job}`));

watch('resolve', ok());
watch('reject', bad());
watch('then', ok().then(same));
watch('then throws', ok().then(fail));
watch('then skipped', bad().then(same));
watch('compose', ok().then(ok));
watch('compose bad', ok().then(bad));
watch('compose pending', ok().then(() => ok().then(same).then(same)));
watch('recover', bad().catch(same));
watch('recover skipped', ok().catch(same));
watch('recoverWith', bad().catch(ok));
watch('finally', ok().finally(same));
watch('finally bad', bad().finally(same));
watch('finally throws', ok().finally(fail));
watch('follow', new Promise((resolve) => resolve(ok())));
watch('all', Promise.all([ok(), ok().then(same)]));
watch('all bad', Promise.all([ok().then(same), bad()]));
watch('all empty', Promise.all([]));
watch('allSettled', Promise.allSettled([ok(), bad()]));
watch('any', Promise.any([bad(), ok().then(same)]));
watch('any bad', Promise.any([bad(), bad()]));
watch('any empty', Promise.any([]));
watch('race', Promise.race([ok().then(same), bad()]));
watch('async', (async () => 1)());
watch('await', (async () => await ok())());
watch('await bad', (async () => await bad())());
watch('await twice', (async () => (await ok()) + (await ok()))());
watch('await async', (async () => await (async () => await ok())())());
queueMicrotask(() => {
  console.log('microtask');
  process.nextTick(() => console.log('tick from a job'));
});
process.nextTick(() => console.log('tick'));
