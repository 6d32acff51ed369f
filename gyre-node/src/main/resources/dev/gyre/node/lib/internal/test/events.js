// The events that describe finished tests, and the count of them that ends a run.
'use strict';

const { codedError } = require('internal/errors');

const CANCELLING = new Set(['cancelledByParent', 'testAborted', 'testTimeoutFailure']);

/** What a reporter gets for a failure: `cause` is what was thrown, or a sentence. */
function testFailure(cause, failureType) {
  const isText = typeof cause?.message === 'string' || typeof cause === 'string';
  const message = isText ? (cause.message ?? cause) : require('util').inspect(cause);
  return Object.assign(codedError(Error, 'ERR_TEST_FAILURE', message), { failureType, cause });
}

const reportedIn = (test) => test.children.filter((child) => !child.isLeftOut);

function errorOf(test) {
  if (!test.isDone) {
    const reason = 'Promise resolution is still pending but the event loop has already resolved';
    return testFailure(reason, 'cancelledByParent');
  }
  const failed = test.children.filter((child) => child.hasFailed && !child.todo).length;
  if (test.errors.length > 0 || failed === 0) return test.errors[0];
  return testFailure(`${failed} subtest${failed > 1 ? 's' : ''} failed`, 'subtestsFailed');
}

/** Those of a test and of all within it, in the order of their declaration. */
function* eventsOf(test, testNumber, nesting = 0) {
  const place = { name: test.name, nesting, ...test.location };
  const children = reportedIn(test);
  yield { type: 'test:start', data: place };
  for (const [index, child] of children.entries()) yield* eventsOf(child, index + 1, nesting + 1);
  if (children.length > 0) {
    yield {
      type: 'test:plan',
      data: { ...test.location, nesting: nesting + 1, count: children.length },
    };
  }
  const error = errorOf(test);
  const details = {
    duration_ms: test.duration ?? 0,
    type: test.isSuite ? 'suite' : 'test',
    ...(error && { error }),
  };
  const data = {
    ...place,
    testNumber,
    details,
    ...(test.skip ? { skip: test.skip } : test.todo && { todo: test.todo }),
  };
  yield { type: 'test:complete', data: { ...data, details: { ...details, passed: !error } } };
  yield { type: error ? 'test:fail' : 'test:pass', data };
  for (const message of test.notes) {
    yield { type: 'test:diagnostic', data: { ...test.location, nesting, message, level: 'info' } };
  }
}

class Tally {
  counts = {
    tests: 0,
    failed: 0,
    passed: 0,
    cancelled: 0,
    skipped: 0,
    todo: 0,
    topLevel: 0,
    suites: 0,
  };
  success = true;
  #start = performance.now();

  /** It also numbers the tests of the top level, which may come from several files. */
  add({ type, data }) {
    if (type !== 'test:pass' && type !== 'test:fail') return;
    const { counts } = this;
    const { error, type: kind } = data.details;
    if (data.nesting === 0) data.testNumber = ++counts.topLevel;
    if (error && !data.todo && !data.skip) this.success = false;
    if (kind === 'suite') return void counts.suites++;
    const failure = error && (CANCELLING.has(error.failureType) ? 'cancelled' : 'failed');
    counts.tests++;
    counts[(data.skip && 'skipped') || (data.todo && 'todo') || failure || 'passed']++;
  }

  *summary() {
    const { counts, success } = this;
    const duration = Number((performance.now() - this.#start).toFixed(6));
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = counts;
    yield { type: 'test:plan', data: { nesting: 0, count: counts.topLevel } };
    for (const entry of Object.entries({
      tests,
      suites,
      pass,
      fail,
      cancelled,
      skipped,
      todo,
      duration_ms: duration,
    })) {
      yield {
        type: 'test:diagnostic',
        data: { nesting: 0, message: entry.join(' '), level: 'info' },
      };
    }
    yield {
      type: 'test:summary',
      data: { success, counts, duration_ms: duration, file: undefined },
    };
  }
}

module.exports = { Tally, eventsOf, testFailure };
