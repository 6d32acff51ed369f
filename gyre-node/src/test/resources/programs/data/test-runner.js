const assert = require('node:assert');
const { after, beforeEach, describe, it, test } = require('node:test');

// Only what the tests themselves saw is compared: the report has times in it.
const seen = [];
process.stdout.write = () => true;
process.on('exit', () => require('node:fs').writeSync(1, `${seen.join('\n')}\n`));

describe('suite', () => {
  beforeEach((t) => seen.push(`before ${t.name}`));
  after(() => seen.push('after'));
  it('waits', (t, done) => setTimeout(done, 1));
  it.skip('skipped', () => seen.push('never'));
});
test('mocks', async (t) => {
  const tool = { twice: (n) => 2 * n };
  t.mock.method(tool, 'twice', () => 0, { times: 1 });
  const { mock } = tool.twice;
  seen.push(`${tool.twice(4)} ${tool.twice(4)} ${mock.calls[0].arguments}`);
  await t.test('inner', () => assert.fail('sets the exit code'));
});
