// What a failed import says, and how a module shows before it has run.
import fs from 'node:fs';
import os from 'node:os';
import { pathToFileURL } from 'node:url';

const folder = fs.realpathSync(fs.mkdtempSync(`${os.tmpdir()}/imports-`));
process.chdir(folder);
fs.mkdirSync(`${folder}/lib`);
fs.writeFileSync(`${folder}/lib/index.js`, '');
fs.writeFileSync(`${folder}/tool.js`, '');
fs.writeFileSync(`${folder}/load.mjs`, 'export default (name) => import(name);');
fs.writeFileSync(
  `${folder}/early.mjs`,
  'import * as own from "./early.mjs"; console.log(own); export const a = 1; export var b = 2;',
);
const { default: load } = await import(pathToFileURL(`${folder}/load.mjs`));
for (const name of ['./tool', './lib', './absent']) {
  const error = await load(name).catch((thrown) => thrown);
  console.log(`${error}`.replaceAll(folder, ''), error.stack.startsWith(`${error}`), error.name);
}
await load('./early.mjs');
fs.rmSync(folder, { recursive: true });

const flags = process.allowedNodeEnvironmentFlags;
console.log(['-r', 'no_warnings', '--require=x', '--check', '--r'].map((flag) => flags.has(flag)));
