// The command's tools: --test, --run, --watch, --permission and --import.
const fs = require('node:fs');
const { spawn, spawnSync } = require('node:child_process');

function write(files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(require('node:path').dirname(name), { recursive: true });
    fs.writeFileSync(name, text);
  }
}
const run = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' });
const results = ({ status, stdout }) => [status, ...stdout.replace(/ok \d+/g, 'ok').match(/^ *(not )?ok.*|^# (tests|pass|fail|cancelled|skipped|todo|said).*/gm)];

write({
  'a.test.js': `const { describe, it, test } = require('node:test');
    describe.only('maths', () => { it('adds', () => console.log('said')); it.skip('later'); it.todo('soon', () => { throw 1; }); });
    test('stray', () => new Promise(() => setTimeout(() => { throw new Error('stray'); })));
    test('slow', { timeout: 5 }, () => new Promise((resolve) => setTimeout(resolve, 500)));
    test.only('looks', (t) => t.assert.snapshot({ text: '\`\${a}\\\\' }));`,
  'test/broken.mjs': 'throw new Error("outside any test")',
  'node_modules/a/b.test.js': 'throw new Error("never run")',
  'count.mjs': 'export default async function* (events) { for await (const { type, data } of events) if (type === "test:fail") yield data.details.error.failureType + "\\n"; }',
});
const reporters = ['tap', 'stdout', 'junit', 'report.xml', './count.mjs', 'failures.txt'];
console.log(results(run('--test', '--test-update-snapshots', ...reporters.map((word, n) => `--test-reporter${n % 2 ? '-destination' : ''}=${word}`))).sort());
console.log(fs.readFileSync('failures.txt', 'utf8'), fs.readFileSync('report.xml', 'utf8').match(/<(testcase|failure)\b/g).length);
console.log(fs.readFileSync('a.test.js.snapshot', 'utf8'));
console.log(results(run('--test', '--test-isolation=none', '--test-reporter=tap', '--test-name-pattern=/MATHS adds/i', '--test-name-pattern=looks', 'a.*.js')).filter((line) => line !== '# said'));

write({ 'package.json': '{"scripts": {"hello": "greet $NODE_RUN_SCRIPT_NAME"}}', 'node_modules/.bin/greet': '#!/bin/sh\nprintf "%s|" "$@"' });
fs.chmodSync('node_modules/.bin/greet', 0o755);
console.log(run('--run', 'hello', '--', 'a b $HOME').stdout);
fs.rmSync('package.json');

write({ 'open/a': '', 'limits.js': `
  for (const step of [() => require('fs').readFileSync('open/a'), () => require('fs').writeFileSync('open/a', ''), () => require('fs').readFileSync('count.mjs'),
    () => require('child_process').execSync('true'), () => new (require('worker_threads').Worker)('', { eval: true })]) {
    try { step(); console.log('allowed'); } catch (error) { console.log(error.code, error.permission); }
  }
  console.log(process.permission.has('fs.read', process.cwd() + '/open/a'), process.permission.has('fs.write'), typeof gc);` });
console.log(run('--permission', `--allow-fs-read=${process.cwd()}/open/*`, '--expose-gc', 'limits.js').stdout);

write({ 'entry.js': '', 'hooks.mjs': `import { registerHooks } from 'node:module';
  registerHooks({ resolve: (specifier, context, next) => (console.log(context.conditions.includes('import')), next(specifier)) });` });
console.log(run('--import', './hooks.mjs', 'entry.js').stdout);

write({ 'main.js': 'console.log(require("./lib/word.js"))', 'lib/word.js': 'module.exports = "one"' });
const watcher = spawn(process.execPath, ['--watch', 'main.js'], { stdio: ['ignore', 'pipe', 'inherit'] });
let runs = 0;
require('node:readline').createInterface({ input: watcher.stdout }).on('line', (line) => {
  if (/^(one|two)$/.test(line)) console.log(line);
  if (line.includes('Completed') && ++runs === 1) write({ 'lib/word.js': 'module.exports = "two"' });
  else if (line.includes('Completed')) watcher.kill();
});
