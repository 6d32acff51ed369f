'use strict';
const fs = require('fs');
const path = require('path');
const Module = require('node:module');

const here = Module.createRequire(path.resolve('main.js'));
function load(name, text) {
  fs.writeFileSync(name, text);
  try {
    return here(`./${name}`);
  } catch (error) {
    return `${error.name} ${error.code} ${error.message.includes(name)}`;
  }
}

console.log(require.main === module, module.id, module.loaded, this === exports);
console.log(process.argv[1] === __filename, module.path === __dirname);
console.log(load('script.js', '#!/usr/bin/env node\r\nexports.a = 1;\r\nreturn;\r\nexports.a = 2; // end'));
console.log(load('marked.js', '\uFEFFmodule.exports = [module.loaded, require.main === module];'));
console.log(load('marked.json', '\uFEFF{\r\n"é": [1]\r\n}'));
console.log(load('bad.json', '{'));
console.log(load('empty.js', ''));
console.log(load('shadow.js', 'const process = 1; var exports; exports.process = process;'));
console.log(load('line.js', '\n\nmodule.exports = new Error().stack.match(/line.js:\\d+/)[0]'));

fs.writeFileSync('right.js', 'exports.saw = { ...require("./left") };');
console.log(load('left.js', 'exports.early = 1; exports.right = require("./right"); exports.late = 2;'));
const left = here.cache[here.resolve('./left')];
console.log(left.loaded, left.children.map((child) => path.basename(child.id)));

console.log(load('retry.js', 'throw new RangeError()'), load('retry.js', 'module.exports = 1'));
console.log(load('retry.js', 'module.exports = 2'));
delete require.cache[path.resolve('retry.js')];
console.log(here('./retry.js'));

require.extensions['.txt'] = (module, file) => (module.exports = fs.readFileSync(file, 'utf8'));
console.log(load('note.txt', 'hooked'), here('./note'));

console.log(require('events') === require('node:events'), ['fs', 'node:fs', 'test'].map(Module.isBuiltin));
for (const specifier of ['node:nope', 'internal/errors', 'node:internal/errors', '', 1]) {
  try {
    require(specifier);
  } catch (error) {
    console.log(error.code);
  }
}
