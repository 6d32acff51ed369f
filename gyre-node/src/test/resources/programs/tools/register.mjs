// module.register: asynchronous hooks, in a chain, with data and errors.
import fs from 'node:fs';
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
process.removeAllListeners('warning');

const here = pathToFileURL(`${process.cwd()}/`);
fs.writeFileSync('text.mjs', `
  let suffix;
  export const initialize = (data) => { suffix = data.suffix; };
  export const resolve = (specifier, context, next) => next(specifier.replace('alias:', '${here}'));
  export async function load(url, context, next) {
    await new Promise((resolve) => setTimeout(resolve, 1));
    if (url.endsWith('.bad')) throw Object.assign(new RangeError('refused'), { code: 'NO' });
    if (!url.endsWith('.txt')) return next(url);
    const { source } = await next(url, { format: 'module' });
    return { format: 'module', source: 'export default ' + JSON.stringify(source + suffix) };
  }`);
fs.writeFileSync('loud.mjs', `export async function load(url, context, next) {
  const loaded = await next(url);
  return url.endsWith('.txt') ? { ...loaded, source: loaded.source.replace('hello', 'HELLO') } : loaded;
}`);
for (const [name, text] of Object.entries({ 'a.txt': 'hello', 'a.bad': '', 'a.cjs': 'exports.n = 1', 'a.mts': 'export const n: number = 2' })) {
  fs.writeFileSync(name, text);
}
register('./text.mjs', here, { data: { suffix: '!' } });
register('./loud.mjs', { parentURL: here });

console.log((await import('alias:a.txt')).default, (await import('alias:a.cjs')).n, (await import('alias:a.mts')).n);
console.log(typeof (await import('node:os')).cpus);
for (const name of ['a.bad', 'absent.mjs']) console.log(await import(`alias:${name}`).catch((error) => `${error.name} ${error.code}`));
