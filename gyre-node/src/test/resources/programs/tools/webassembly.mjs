// WebAssembly: calls both ways, memory that Node's own functions can use, errors, and imports.
import fs from 'node:fs';
import { Worker } from 'node:worker_threads';
import { once } from 'node:events';
process.removeAllListeners('warning');

const text = (name) => [name.length, ...Buffer.from(name)];
const section = (id, ...bytes) => [id, bytes.length, ...bytes];
// Imports twice(i32) from ./host.mjs. Exports its memory, run(n) = twice(n) + 1, and a trap.
const bytes = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0,
  ...section(1, 1, 0x60, 1, 0x7f, 1, 0x7f),
  ...section(2, 1, ...text('./host.mjs'), ...text('twice'), 0, 0),
  ...section(3, 2, 0, 0),
  ...section(5, 1, 0, 1),
  ...section(7, 3, ...text('memory'), 2, 0, ...text('run'), 0, 1, ...text('the trap'), 0, 2),
  ...section(10, 2, 9, 0, 0x20, 0, 0x10, 0, 0x41, 1, 0x6a, 0x0b, 3, 0, 0, 0x0b)]);
const imports = { './host.mjs': { twice: (n) => 2 * n } };
const nameOf = async (step) => { try { await step(); } catch (error) { return error.code ?? error.name; } };

const { instance: { exports }, module } = await WebAssembly.instantiate(bytes, imports);
console.log(exports.run(20), WebAssembly.Module.imports(module), WebAssembly.validate(bytes.slice(1)));
console.log(await nameOf(exports['the trap']), await nameOf(() => WebAssembly.compile(bytes.slice(0, 20))),
  await nameOf(() => new WebAssembly.Instance(module, { './host.mjs': {} })));

const old = exports.memory.buffer;
Buffer.from(old, 8).write('héllo');
exports.memory.grow(1);
fs.writeFileSync('memory', new Uint8Array(exports.memory.buffer, 8, 6));
fs.readSync(fs.openSync('memory'), new Uint8Array(exports.memory.buffer), 70_000, 6);
console.log(old.byteLength, new TextDecoder().decode(new Uint8Array(exports.memory.buffer, 70_000, 6)));
console.log(structuredClone(exports.memory.buffer).byteLength);

const served = (type) => new Response(bytes, { headers: { 'content-type': type } });
console.log((await WebAssembly.instantiateStreaming(served('application/wasm'), imports)).instance.exports.run(1));
console.log(await nameOf(() => WebAssembly.compileStreaming(served('text/plain'))));

fs.writeFileSync('a.wasm', bytes);
fs.writeFileSync('host.mjs', 'export const twice = (n) => n + n;');
const imported = await import(`${process.cwd()}/a.wasm`);
console.log(Object.keys(imported), imported.run(3));

const inWorker = "require('worker_threads').parentPort.postMessage(new WebAssembly.Memory({ initial: 2 }).buffer.byteLength)";
console.log(await once(new Worker(inWorker, { eval: true }), 'message'), typeof Polyglot, typeof Java);
