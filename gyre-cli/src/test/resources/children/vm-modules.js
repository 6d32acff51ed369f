// Modules that a program links itself, and contexts that may not make code.
if (!process.execArgv.includes('--experimental-vm-modules')) {
  const options = { stdio: ['ignore', 'inherit', 'ignore'] };
  return require('child_process').execFileSync(process.execPath, ['--experimental-vm-modules', __filename], options);
}
const vm = require('vm');

(async () => {
  const context = vm.createContext({ base: 40 }, { codeGeneration: { strings: false } });
  const extra = new vm.SyntheticModule(['two'], () => extra.setExport('two', 2), { context });
  const main = new vm.SourceTextModule(
    `import { two } from 'extra' with { kind: 'a' };
    export const sum = base + two, later = (await import('again')).two, { own } = import.meta, list = [];`,
    { context, initializeImportMeta: (meta) => (meta.own = 'meta'), importModuleDynamically: () => extra },
  );
  console.log(main.identifier, main.status, main.dependencySpecifiers);
  await main.link((specifier, _, { attributes }) => (console.log(specifier, { ...attributes }), extra));
  await main.evaluate();
  const { sum, later, own, list } = main.namespace;
  console.log(main.status, sum, later, own, list instanceof Array);

  const broken = new vm.SourceTextModule('throw new RangeError("no")');
  await broken.link(() => {});
  await broken.evaluate().catch((error) => console.log(broken.status, broken.error === error));

  for (const code of ['eval("1")', 'Function("1")', '(async () => {}).constructor("1")', 'eval(1)']) {
    try {
      console.log(vm.runInContext(code, context));
    } catch (error) {
      console.log(error.name);
    }
  }
})();
