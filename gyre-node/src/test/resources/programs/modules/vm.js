const vm = require('node:vm');

const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, error.name, error.code);
  }
}

const sandbox = vm.createContext({ count: 1 });
sandbox.window = sandbox;
const run = (code, options) => vm.runInContext(code, sandbox, options);
run('var a = 1, unset; let hidden = 2; b = 3; function f() { return ++count; } f();');
show('keys', Object.keys(sandbox).sort());
show('values', [sandbox.count, sandbox.f(), run('hidden + count'), run('window === globalThis')]);
show('own built-ins', [run('[]') instanceof Array, run('typeof process'), run('typeof Map')]);
sandbox.a = 10;
show('both ways', run('delete b; [a, typeof b, "unset" in this]'));
Object.defineProperty(sandbox, 'fixed', { value: 1 });
show('read-only', run('fixed = 2; Object.getOwnPropertyDescriptor(this, "fixed")'));
attempt('strict', () => run('"use strict"; undeclared = 1'));
attempt('no context', () => vm.runInContext('1', {}));
attempt('syntax', () => new vm.Script('let ='));

const script = new vm.Script('n *= 2');
show('reused', [script.runInNewContext({ n: 1 }), script.runInNewContext({ n: 4 })]);
show('this context', [vm.runInThisContext('var shared = 5; typeof require'), globalThis.shared]);
try {
  run('\nthrow new Error("here")', { filename: 'page.js', lineOffset: 10 });
} catch (error) {
  show('place', error.stack.split('\n').slice(0, 2));
}

attempt('timeout', () => run('try { for (;;); } finally { escaped = true; }', { timeout: 20 }));
show('afterwards', [sandbox.escaped, run('1 + 1', { timeout: 60_000 })]);

const sum = vm.compileFunction('return x + y + count', ['x'], {
  parsingContext: sandbox,
  contextExtensions: [{ y: 20 }],
});
show('function', sum(100));
attempt('unbalanced', () => vm.compileFunction('}); (function () {'));

run('Promise.resolve(7)').then(async (value) => {
  show('promise', value);
  await vm.runInThisContext('import("node:fs")').catch((error) => show('import', error.code));
});
