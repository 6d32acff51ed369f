const assert = require('node:assert');

function outcome(check) {
  try {
    check();
    return 'passes';
  } catch (error) {
    return `${error.code} ${error.operator}\n${error.message}`;
  }
}

const looped = () => {
  const node = { name: 'a' };
  return Object.assign(node, { node });
};
for (const check of [
  () => assert.deepStrictEqual(looped(), looped()),
  () => assert.deepStrictEqual(new Set([{ a: 1 }, { a: 2 }]), new Set([{ a: 2 }, { a: 1 }])),
  () => assert.deepStrictEqual(new Map([[{ k: 1 }, 1]]), new Map([[{ k: 1 }, 2]])),
  () => assert.deepStrictEqual({ list: [1, 2, 3], ok: true }, { list: [1, 5, 3], ok: true }),
  () => assert.deepStrictEqual([0], [-0]),
  () => assert.deepStrictEqual(Buffer.from('a'), new Uint8Array([97])),
  () => assert.deepEqual({ a: '1' }, { a: 1 }),
  () => assert.partialDeepStrictEqual({ a: [1, 2, 3], b: 1 }, { a: [1, 3] }),
  () => assert.strictEqual('a long string here', 'a long string there'),
  () => assert.notStrictEqual(1, 1),
  () => assert.ok(looped().name === 'b'),
  () => assert.match('abc', /d/),
  () => assert.throws(() => {}, RangeError),
  () => assert.throws(() => assert.fail('no'), { message: /yes/ }),
  () => assert.strict.equal(1, '1'),
]) {
  console.log(outcome(check));
}
assert.rejects(async () => {}).catch((error) => console.log(error.message));

try {
  require('assert').ok(false, Symbol('reason'));
} catch (error) {
  console.log(error.code, error.message);
}
