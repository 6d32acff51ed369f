// node:test obeys `only`, and a test's or a hook's own limits. The report has times, so it is dropped.
const { test, describe, it } = require('node:test');
const ran = [], run = (name) => () => void ran.push(name);
const never = () => new Promise((resolve) => setTimeout(resolve, 50)).then(run('outlasted'));
test('a', run('a'));
test.only('b', async (t) => {
  await t.test('b1', run('b1'));
  t.runOnly(true);
  await t.test('b2', run('b2'));
  await t.test('b3', { only: true }, run('b3'));
});
describe('s', () => { it('s1', run('s1')); it.only('s2', run('s2')); });
describe.only('o', () => { it('o1', run('o1')); it('o2', run('o2')); });
describe('n', () => { it('n1', run('n1')); });
test.only('aborted', { signal: AbortSignal.abort() }, run('aborted'));
describe.only('late hook', () => { test.before(never, { timeout: 5 }); it('h', run('h')); });
process.stdout.write = () => true;
process.on('exit', () => require('fs').writeSync(1, `${ran}\n`));
