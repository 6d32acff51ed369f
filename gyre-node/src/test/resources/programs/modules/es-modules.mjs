import fs, { writeFileSync } from 'node:fs';
import { createRequire, registerHooks, syncBuiltinESMExports } from 'node:module';

const tree = {
  'package.json': '\uFEFF{"name":"app","imports":{"#a":"./a.mjs"},"exports":{"./me":"./a.mjs","./dual":{"import":"./i.mjs","require":"./r.cjs"}}}',
  'a.mjs': 'export let count = 0; export const bump = () => count++; export default "a";',
  'meta.mjs': 'export default import.meta;',
  'from.mjs': 'export const load = (name, options) => import(name, options);',
  'from.cjs': 'exports.load = (name) => eval("import(name)");',
  'é #1 100% saved.mjs': '\uFEFF#!/usr/bin/env node\r\nexport default import.meta.url;\r\n',
  'common.cjs': 'exports.one = 1; exports["t" + "wo"] = 2;',
  'again.cjs': 'module.exports = require("./common.cjs");',
  'detected.js': 'const require = 1; export { require };',
  'waits.js': 'await 0;',
  'plain.mjs': 'const f = () => 1; export { f as "module.exports" };',
  'cycle.mjs': 'import "./cycle.cjs";',
  'cycle.cjs': 'require("./cycle.mjs");',
  'throws.mjs': 'throw new RangeError("once");',
  'missing.mjs': 'import { two } from "./common.cjs";',
  'unbalanced.cjs': '})(function(){',
  'data.json': '{"n":1}',
  'notes.txt': '',
  'i.mjs': 'export default "import";',
  'r.cjs': 'module.exports = "require";',
};
for (const [file, text] of Object.entries(tree)) writeFileSync(file, text);

const here = `file://${process.cwd()}/`;
const require = createRequire(here);
const { load } = await import(`${here}from.mjs`);
const show = (label, value) =>
  console.log(label, JSON.stringify(value)?.replaceAll(process.cwd(), ''));
async function attempt(label, action) {
  try {
    show(label, await action());
  } catch (error) {
    console.log(label, error.name, error.code);
  }
}

const a = await load('./a.mjs');
a.bump();
show('live', a.count);
for (const name of ['#a', 'app/me', './a.mjs?again']) {
  show(name, (await load(name)) === a);
}
const { default: meta } = await load('./meta.mjs#part');
show('meta', [meta, meta.resolve('./none'), meta.resolve('fs'), import.meta.main]);

for (const name of [
  ...['./é %231 100%25 saved.mjs', './common.cjs', './again.cjs', './detected.js', 'app/dual'],
  ...['data:text/javascript,export default 1%2B1', './a', '.', 'absent'],
  ...['./notes.txt', './data.json', './missing.mjs', './cycle.mjs', './throws.mjs', 'app/x'],
  ...['node:absent', 'ftp://localhost/x', '#b', './unbalanced.cjs'],
]) {
  await attempt(`import ${name}`, () => load(name));
}
for (const name of ['./a.mjs', './waits.js', './throws.mjs', './detected.js', 'app/dual']) {
  await attempt(`require ${name}`, () => require(name));
}
show('module.exports', require('./plain.mjs')());
show('eval', (await require('./from.cjs').load('./a.mjs')) === a);
const json = await load('./data.json', { with: { type: 'json' } });
show('json', json.default === require('./data.json'));
await attempt('not json', () => load('./a.mjs', { with: { type: 'json' } }));

fs.writeFileSync = 'replaced';
show('before', typeof writeFileSync);
syncBuiltinESMExports();
show('after', writeFileSync);

const hooks = registerHooks({
  resolve: (name, context, next) => next(name === 'alias' ? './common.cjs' : name, context),
  load: (url, context, next) =>
    url.endsWith('.txt')
      ? { format: 'module', source: 'export default "hooked"', shortCircuit: true }
      : next(url, context),
});
show('hooks', [(await load('./notes.txt?hooked.txt')).default, require('alias')]);
hooks.deregister();

process.on('exit', (code) => console.log('exit', code));
await new Promise(() => {});
