// Runs test files, each in a process of its own or all in this one, and gives a stream of events.
'use strict';

const path = require('path');
const { Tally, eventsOf, testFailure } = require('internal/test/events');
const { invalidArgType, invalidArgValue, unsupported } = require('internal/errors');
const settings = require('internal/test/settings');
const { validateInteger, validateObject } = require('internal/validate');

const ENDING = '{js,cjs,mjs,ts,cts,mts}';
const USUAL_FILES = ['test/**/*', 'test', 'test-*', '*[._-]test'].map(
  (name) => `**/${name}.${ENDING}`,
);

/** Files that finish before an earlier one wait with their events, so this many may be ahead. */
const MOST_AHEAD = 64;

function find(patterns, cwd) {
  const fs = require('fs');
  const exclude = (name) => path.basename(name) === 'node_modules';
  const matches = (pattern) =>
    fs.existsSync(path.resolve(cwd, pattern)) ? [pattern] : fs.globSync(pattern, { cwd, exclude });
  const found = [
    ...new Set((patterns.length > 0 ? patterns : USUAL_FILES).flatMap(matches)),
  ].sort();
  if (found.length === 0 && patterns.length > 0)
    throw new Error(`Could not find '${patterns.join(', ')}'`);
  return found;
}

function inShard(files, shard) {
  if (shard === undefined) return files;
  validateObject(shard, 'options.shard');
  validateInteger(shard.total, 'options.shard.total', 1);
  validateInteger(shard.index, 'options.shard.index', 1, shard.total);
  return files.filter((_, place) => place % shard.total === shard.index - 1);
}

function childArguments(file, options) {
  const patterns = (name, given) =>
    [given ?? []].flat().map((pattern) => `--test-${name}-pattern=${settings.patternOf(pattern)}`);
  const inherited = require('internal/tools/own-options').optionsWithout(
    /^--(experimental-)?test(-(concurrency|isolation|reporter|reporter-destination|shard))?$/,
    /^--(experimental-)?test-[a-z-]+$/,
  );
  return [
    ...inherited,
    ...(options.execArgv ?? []),
    ...patterns('name', options.testNamePatterns),
    ...patterns('skip', options.testSkipPatterns),
    ...(options.only ? ['--test-only'] : []),
    ...(options.forceExit ? ['--test-force-exit'] : []),
    ...(Number.isFinite(options.timeout) ? [`--test-timeout=${options.timeout}`] : []),
    '--',
    file,
    ...(options.argv ?? []),
  ];
}

/** The events of a file as one test: for one that has no tests, or that fails outside them. */
const eventsOfFile = (name, file, duration, error) =>
  eventsOf({
    name,
    location: { file, line: 1, column: 1 },
    duration,
    errors: error ? [error] : [],
    isDone: true,
    children: [],
    notes: [],
  });

async function runInChild(name, options, emit) {
  const file = path.resolve(options.cwd, name);
  const start = performance.now();
  const tally = new Tally();
  const child = require('child_process').spawn(process.execPath, childArguments(name, options), {
    cwd: options.cwd,
    signal: options.signal,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      ...(options.env ?? process.env),
      NODE_TEST_CONTEXT: 'child-v8',
      GYRE_WATCH_LIST: require('internal/tools/watch').list,
    },
  });
  emit({
    type: 'test:dequeue',
    data: { name, nesting: 0, type: 'test', file, line: 1, column: 1 },
  });
  const linesOf = (input) => require('readline').createInterface({ input });
  linesOf(child.stderr).on('line', (line) =>
    emit({ type: 'test:stderr', data: { file, message: `${line}\n` } }),
  );
  linesOf(child.stdout).on('line', (line) => {
    const { text, event } = require('internal/test/wire').parse(line);
    if (text) emit({ type: 'test:stdout', data: { file, message: text } });
    if (event) tally.add(event);
    if (event) emit(event);
  });
  let error;
  child.on(
    'error',
    (cause) =>
      (error = testFailure(cause, options.signal?.aborted ? 'testAborted' : 'testCodeFailure')),
  );
  const [exitCode, signal] = await new Promise((resolve) =>
    child.on('close', (...end) => resolve(end)),
  );
  if (exitCode !== 0 && tally.success)
    error ??= Object.assign(testFailure('test failed', 'testCodeFailure'), { exitCode, signal });
  if (error || tally.counts.topLevel === 0)
    [...eventsOfFile(name, file, Number((performance.now() - start).toFixed(6)), error)].forEach(
      emit,
    );
}

/** The events of each file stay together, in the order of the files. */
async function runIsolated(files, options, emit) {
  const { concurrency = false } = options;
  const most =
    concurrency === true ? Math.max(1, require('os').availableParallelism() - 1) : concurrency || 1;
  validateInteger(most, 'options.concurrency', 1);
  const running = new Set();
  const turns = [];
  for (const file of files) {
    while (running.size >= most) await Promise.race(running);
    await turns.at(-MOST_AHEAD);
    if (options.signal?.aborted && turns.length > 0) break;
    let held = [];
    const done = runInChild(file, options, (event) => (held ? held.push(event) : emit(event))).then(
      () => running.delete(done),
    );
    running.add(done);
    turns.push(
      Promise.resolve(turns.at(-1)).then(() => {
        held.forEach(emit);
        held = undefined;
        return done;
      }),
    );
  }
  await turns.at(-1);
}

function runHere(files, options, emit) {
  const listed = (given) => given && [given].flat().map(settings.patternOf);
  settings.namePatterns = listed(options.testNamePatterns) ?? settings.namePatterns;
  settings.skipPatterns = listed(options.testSkipPatterns) ?? settings.skipPatterns;
  settings.only ||= Boolean(options.only);
  settings.timeout = options.timeout ?? settings.timeout;
  return new Promise((end) => {
    require('internal/test/file').collect({ take: emit, end }, async (root) => {
      await options.preload?.();
      for (const name of files) {
        const file = path.resolve(options.cwd, name);
        root.entryFile = file;
        const before = root.children.length;
        const error = await require('internal/modules/esm')
          .importModule(binding('modules').toUrl(file), file)
          .then(
            () => undefined,
            (cause) => testFailure(cause, 'testCodeFailure'),
          );
        if (error || root.children.length === before)
          [...eventsOfFile(name, file, 0, error)].forEach(emit);
      }
    });
  });
}

/** Gives each event to `emit`, and then whether all went well. Bad options throw at once. */
exports.runFiles = function runFiles(given, emit) {
  validateObject(given, 'options');
  const options = { ...given, cwd: given.cwd ?? process.cwd() };
  const { files, globPatterns = [], isolation = 'process' } = options;
  for (const name of [
    'coverage',
    'watch',
    'inspectPort',
    'globalSetupPath',
    'rerunFailuresFilePath',
  ]) {
    if (options[name]) throw unsupported(`the option ${name} of a test run`);
  }
  if (files != null && !Array.isArray(files))
    throw invalidArgType('options.files', 'an instance of Array', files);
  if (isolation !== 'process' && isolation !== 'none') {
    throw invalidArgValue('options.isolation', isolation, "must be one of: 'process', 'none'");
  }
  const chosen = inShard(files ?? find(globPatterns, options.cwd), options.shard);
  const tally = new Tally();
  return (async () => {
    await options.ready?.();
    await (isolation === 'none' ? runHere : runIsolated)(
      chosen,
      options,
      (event) => (tally.add(event), emit(event)),
    );
    [...tally.summary()].forEach(emit);
    return tally.success && !options.signal?.aborted;
  })();
};

exports.run = function run(options = {}) {
  validateObject(options, 'options');
  const events = new (require('stream').Readable)({ objectMode: true, read() {} });
  if (settings.isChild) {
    process.emitWarning(
      'node:test run() is being called recursively within a test file. skipping running files.',
    );
    events.push(null);
    return events;
  }
  const emit = (event) => (events.emit(event.type, event.data), events.push(event));
  exports.runFiles({ ...options, ready: () => options.setup?.(events) }, emit).then(
    () => events.push(null),
    (error) => events.destroy(error),
  );
  return events;
};
