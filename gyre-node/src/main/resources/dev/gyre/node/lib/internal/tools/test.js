// --test: runs the files that the arguments match, and reports on them.
'use strict';

const settings = require('internal/test/settings');

function shardOf(text) {
  const [index, total] = text.split('/').map(Number);
  return { index, total };
}

exports.run = async function run(globPatterns) {
  const { isolation, concurrency = true, shard } = settings;
  if (process.env.GYRE_WATCH_LIST !== undefined) require('internal/tools/watch').reportModules();
  // Without isolation the tests run here, and so need what -r and --import load.
  const preload = () => require('internal/modules/preload').apply();
  // The files that are running are stopped, and the report is finished.
  const interruption = new AbortController();
  const { signal } = interruption;
  for (const name of isolation === 'none' ? [] : ['SIGINT', 'SIGTERM'])
    process.once(name, () => interruption.abort());
  let report;
  let outcome;
  try {
    report = require('internal/test/report').open();
    outcome = require('internal/test/run').runFiles(
      { globPatterns, isolation, concurrency, preload, signal, shard: shard && shardOf(shard) },
      report.take,
    );
  } catch (mistake) {
    process.stderr.write(`${mistake.message}\n`);
    process.exit(1);
  }
  if (!(await outcome)) process.exitCode = 1;
  await report.end();
  if (settings.forceExit) process.exit();
};
