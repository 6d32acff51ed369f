// An object from which many different keys are deleted behaves as before.
const drop = (table, key) => delete table[key];
for (let id = 0; id < 50; id++) drop({ [id + 'x']: 1 }, id + 'x');

class Account {
  #secret = 7;
  b = 1;
  2 = 'two';
  a = 2;
  [Symbol.for('s')] = 3;
  get secret() { return this.#secret; }
}
const account = Object.defineProperty(new Account(), 'fixed', { get: () => 'kept', enumerable: true });
const notes = new WeakMap([[account, 'note']]);
console.log(drop(account, 'b'), drop(account, 'fixed'), drop(account, 'absent'), drop(Object.freeze({ a: 1 }), 'a'));
account.b = 4;
console.log(account, account.secret, notes.get(account), JSON.stringify(account), structuredClone(account), { ...account });

const parent = { greet: 'hello', other: 1 }, child = Object.create(parent);
const greeting = () => child.greet;
console.log(greeting(), drop(parent, 'greet'), greeting(), (parent.greet = 'again'), greeting());

const key = 'k';
console.log(delete undefined?.[key], delete { k: 1 }?.[key], delete 'text'[key], Reflect.deleteProperty({ k: 1 }, key));
try { (() => { 'use strict'; delete account['fix' + 'ed'.slice()]; })(); } catch (error) { console.log(error.name); }

const readGlobal = () => globalThis.steady;
globalThis.steady = 1;
for (let id = 0; id < 5000; id++) {
  globalThis[`callback${id}`] = readGlobal();
  drop(globalThis, `callback${id}`);
}
console.log(readGlobal(), drop(globalThis, 'steady'), readGlobal(), (globalThis.steady = 2), readGlobal());
