// A context follows its thread's zone at once. A worker starts with its parent's zone and locale,
// and only one that shares the environment can change the zone.
// Env: TZ=Asia/Tokyo LANG=fr_FR.UTF-8 LC_MESSAGES=de_DE
const vm = require('vm');
const { once } = require('events');
const { Worker, SHARE_ENV } = require('worker_threads');

const facts = '[new Date(0).getHours(), Date.parse("1/1/1970"), (0.5).toLocaleString()].join(" ")';
const context = vm.createContext();
const early = new Intl.DateTimeFormat('en', { timeStyle: 'short' });
console.log(navigator.language, vm.runInContext(facts, context));
process.env.TZ = 'America/Lima';
console.log(vm.runInContext(facts, context), early.format(0));

async function inWorker(env) {
  const source = `const before = ${facts};
    process.env.TZ = 'Asia/Dubai';
    require('worker_threads').parentPort.postMessage([before, ${facts}]);`;
  console.log(await once(new Worker(source, { eval: true, env }), 'message'));
}

inWorker({ TZ: 'Europe/Rome', LC_ALL: 'en_US' }).then(() => inWorker(SHARE_ENV));
