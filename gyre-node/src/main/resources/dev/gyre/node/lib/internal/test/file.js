// The tests of this process as a whole: when they start and end, and where their events go.
'use strict';

const { setImmediate } = require('timers');
const { Tally, eventsOf, testFailure } = require('internal/test/events');
const settings = require('internal/test/settings');
const { Suite, active } = require('internal/test/tree');

function outletOf(tally) {
  if (settings.isChild) return { take: require('internal/test/wire').send, end() {} };
  const report = require('internal/test/report').open();
  return {
    take: report.take,
    end: () => ([...tally.summary()].forEach(report.take), report.end()),
  };
}

/** An error that nothing catches fails the test whose work threw it, and not the whole file. */
function catchStrays(file) {
  function blame(event, error) {
    const test = active.getStore();
    if (test === undefined && process.listenerCount(event) === 1) throw error;
    if (test?.isDone) {
      const shown = `"${error instanceof Error ? error : require('util').inspect(error)}"`;
      const { file: path, line, column } = test.location ?? {};
      const place = path ? ` at ${require('path').relative('.', path)}:${line}:${column}` : '';
      file.notes.push(
        `Error: Test "${test.name}"${place} generated asynchronous activity after the test ended. This activity created the error ${shown} and would have caused the test to fail, but instead triggered an ${event} event.`,
      );
      process.exitCode = 1;
    } else {
      test?.interrupt(testFailure(error, event));
    }
  }
  process.on('unhandledRejection', (reason) => blame('unhandledRejection', reason));
  process.on('uncaughtException', (error) => {
    if (active.getStore() !== undefined || process.listenerCount('uncaughtException') > 1)
      return blame('uncaughtException', error);
    process.removeAllListeners('uncaughtException');
    return require('internal/lifecycle').uncaught(error);
  });
}

/** It starts once the file has declared its tests, and ends with the program. */
function createFile(given) {
  const file = new Suite(undefined, '<root>', { timeout: settings.timeout });
  const tally = new Tally();
  const outlet = given ?? outletOf(tally);
  const take = (event) => (tally.add(event), outlet.take(event));
  const report = (test) => test.isLeftOut || [...eventsOf(test)].forEach(take);
  let ending;

  function end() {
    file.children.filter((child) => !child.isDone).forEach(report);
    if (file.errors.length > 0)
      report({
        ...file,
        name: process.argv[1] ?? file.name,
        isDone: true,
        children: [],
        notes: [],
      });
    for (const message of file.notes)
      take({ type: 'test:diagnostic', data: { nesting: 0, message, level: 'info' } });
    if (!tally.success && given === undefined) process.exitCode ||= 1;
    return Promise.resolve(outlet.end());
  }

  /** The hooks often close a server that would keep 'beforeExit' from coming. */
  async function finishIfAllDone() {
    if (!file.children.every((child) => child.isDone)) return;
    await file.attempt('hookFailed', () => file.runHooks(file.hooks.after.splice(0), file.context));
    if (settings.forceExit && file.children.every((child) => child.isDone)) {
      await (ending ??= end());
      // Whoever gave the outlet has yet to report.
      if (given === undefined) process.exit();
    }
  }

  file.runsOnlyChosen = settings.only;
  file.childFinished = (child) => (report(child), setImmediate(finishIfAllDone));
  catchStrays(file);
  process.once('beforeExit', async () => {
    await finishIfAllDone();
    // Work that the program's own listeners start may still declare tests.
    setImmediate(() => file.children.every((child) => child.isDone) && (ending ??= end()));
  });
  process.once('exit', () => (ending ??= end()));
  return file;
}

let file;

exports.currentParent = function currentParent() {
  const parent = active.getStore();
  if (parent !== undefined && !parent.isDone) return parent;
  if (file === undefined) {
    file = createFile();
    setImmediate(() => file.runBody());
  }
  return file;
};

/** For a run without isolation: all its files declare their tests here before any starts. */
exports.collect = async function collect(outlet, declare) {
  file = createFile(outlet);
  await declare(file);
  await file.runBody();
};
