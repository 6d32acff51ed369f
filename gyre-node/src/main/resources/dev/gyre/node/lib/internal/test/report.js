// Prints results in the shape of Node's "spec" reporter.
'use strict';

const print = (text, depth = 0) =>
  require('internal/stdio').print(1, `${text.replace(/^/gm, '  '.repeat(depth))}\n`);

const childrenOf = (test) => test.children.filter((child) => !child.isLeftOut);
const descendants = (test) => childrenOf(test).flatMap((child) => [child, ...descendants(child)]);

function stateOf(test) {
  if (!test.isDone) return 'cancelled';
  if (test.todo) return 'todo';
  if (test.hasFailed) return 'fail';
  return test.skip ? 'skipped' : 'pass';
}

function printTree(test, depth) {
  if (test.children.length > 0) print(`▶ ${test.name}`, depth);
  for (const child of childrenOf(test)) printTree(child, depth + 1);
  const mark = { cancelled: '✖', fail: '✖', skipped: '﹣' }[stateOf(test)] ?? '✔';
  const reason = test.skip || test.todo;
  const label = typeof reason === 'string' ? reason : test.skip ? 'SKIP' : 'TODO';
  const time = test.isDone ? `${test.duration.toFixed(3)}ms` : 'never finished';
  print(`${mark} ${test.name} (${time})${reason ? ` # ${label}` : ''}`, depth);
  for (const note of test.notes) print(`ℹ ${note}`, depth);
}

exports.finished = function finished(test) {
  if (test.parent.parent === undefined) printTree(test, 0);
};

/** Returns whether all went well. A test that is still waiting when the program ends did not. */
exports.summarize = function summarize(root) {
  for (const child of root.children) if (!child.isDone) printTree(child, 0);
  const all = descendants(root);
  const tests = all.filter((test) => !test.isSuite);
  print(`ℹ tests ${tests.length}\nℹ suites ${all.length - tests.length}`);
  for (const state of ['pass', 'fail', 'cancelled', 'skipped', 'todo']) {
    print(`ℹ ${state} ${tests.filter((test) => stateOf(test) === state).length}`);
  }
  print(`ℹ duration_ms ${performance.now().toFixed(6)}`);
  const failed = [root, ...all].filter((test) => test.errors.length > 0 && !test.todo);
  if (failed.length > 0) print('\n✖ failing tests:');
  for (const test of failed) {
    print(`\n✖ ${test.context.fullName}`);
    for (const error of test.errors) print(require('util').inspect(error), 1);
  }
  return failed.length === 0 && all.every((test) => test.isDone);
};
