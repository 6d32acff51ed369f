// Each way to tell assert.throws and its kin what is expected.
const assert = require('assert');

const verdict = async (check) => {
  try {
    await check();
    return 'passes';
  } catch (error) {
    return `${error.code ?? error.name} ${error.operator ?? ''}: ${error.message.split('\n')[0]}`;
  }
};
const failure = Object.assign(new TypeError('bad value'), { code: 'E1', detail: { at: [1] } });
const fail = () => {
  throw failure;
};
const expectations = [
  TypeError,
  RangeError,
  /bad/,
  /good/,
  { code: 'E1', message: /value$/, detail: { at: [1] } },
  { code: 'E2' },
  { absent: undefined },
  {},
  new TypeError('bad value'),
  (error) => error.code === 'E1',
  () => 'yes',
  'bad value',
  5,
];

async function main() {
  for (const expected of expectations) {
    console.log(await verdict(() => assert.throws(fail, expected)));
    console.log(await verdict(() => assert.rejects(async () => fail(), expected)));
  }
  for (const check of [
    () => assert.throws(() => {}),
    () => assert.throws(() => {}, TypeError, 'why'),
    () => assert.rejects(Promise.resolve()),
    () => assert.rejects(() => 1),
    () => assert.rejects(fail),
    () => assert.doesNotThrow(fail),
    () => assert.doesNotThrow(fail, RangeError),
    () => assert.doesNotThrow(fail, /bad/, 'why'),
    () => assert.doesNotReject(async () => fail(), TypeError),
    () => assert.doesNotReject(Promise.resolve()),
    () => assert.ifError(null),
    () => assert.ifError(failure),
    () => assert.ifError(0),
  ]) {
    console.log(await verdict(check));
  }
}

main();
