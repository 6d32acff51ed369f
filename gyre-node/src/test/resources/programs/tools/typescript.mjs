// TypeScript runs with its types taken out and its lines kept; source maps apply to stacks.
import fs from 'node:fs';
import module from 'node:module';
process.removeAllListeners('warning');

const require = module.createRequire(`${process.cwd()}/`);
const load = (name, text) => (fs.writeFileSync(name, text), import(`${process.cwd()}/${name}`));
const placeOf = (step) => { try { step(); } catch (error) { return /[\w.]+:\d+/.exec(error.stack.split('\n')[1].replace(/.*\//, ''))[0]; } };

fs.writeFileSync('types.ts', 'export interface Point { x: number }\nexport const origin: Point = { x: 0 };');
const shapes = await load('shapes.ts', `\uFEFFimport type { Point as P } from './absent.ts';\r
import { origin, type Point } from './types.ts';\r
declare namespace Ambient { const n: number; }
namespace Only { export type T = { class: string }; }
export class Box<T> {
  private readonly items: T[] = [];
  declare size: number;
  add(item: T): this { this.items.push(item!); return this; }
}
export const x = (origin as Point).x satisfies number;
export function fail<T>(
  _?: T,
): never { throw new Error(); }`);
console.log(new shapes.Box().add(1), shapes.x, placeOf(shapes.fail));
fs.writeFileSync('old.cts', 'const n: number = 2; module.exports = { n };');
console.log(require('./old.cts'), require('./types.ts').origin, (await import(`${process.cwd()}/old.cts`)).n);
fs.mkdirSync('node_modules');
for (const [name, text] of [['bad.ts', 'let n: = 1'], ['code.ts', 'namespace A { export const b = 1; }'], ['node_modules/a.ts', '']]) {
  console.log(await load(name, text).catch((error) => error.code));
}

process.setSourceMapsEnabled(true);
const map = { version: 3, sourceRoot: 'src/', sources: ['first.ts'], names: [], mappings: ';AASA,KACA' };
fs.writeFileSync('built.js.map', JSON.stringify(map));
fs.writeFileSync('built.js', 'module.exports = () => {\n  null;  throw new Error(); };\n//# sourceMappingURL=built.js.map');
fs.writeFileSync('damaged.js', 'module.exports = () => { throw new Error(); };\n//# sourceMappingURL=absent.map');
console.log(placeOf(require('./built.js')), placeOf(require('./damaged.js')));
const { originalLine, originalSource } = module.findSourceMap(require.resolve('./built.js')).findEntry(1, 2);
console.log(originalLine, originalSource.endsWith('/src/first.ts'), new module.SourceMap(map).findOrigin(2, 7));
