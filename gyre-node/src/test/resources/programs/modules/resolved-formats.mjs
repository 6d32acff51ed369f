// A resolve hook learns the format that a file's name or package declares.
import fs from 'node:fs';
import { registerHooks } from 'node:module';
import os from 'node:os';
import { pathToFileURL } from 'node:url';

const folder = fs.mkdtempSync(`${os.tmpdir()}/formats-`);
fs.writeFileSync(`${folder}/package.json`, '{ "type": "module" }');
const names = ['a.js', 'b.cjs', 'c.mjs'];
for (const name of names) fs.writeFileSync(`${folder}/${name}`, '');
registerHooks({
  resolve(specifier, context, next) {
    const found = next(specifier, context);
    console.log(found.url.split('/').at(-1), found.format);
    return found;
  },
});
for (const name of names) await import(pathToFileURL(`${folder}/${name}`));
fs.rmSync(folder, { recursive: true });
