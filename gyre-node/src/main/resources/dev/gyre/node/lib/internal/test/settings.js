// What the command's options say about tests.
'use strict';

const { flags } = binding('modules');

const last = (name) => flags[name]?.at(-1);
const numberOf = (name) => flags[name] && Number(last(name));

/** A pattern is a regular expression, with or without its slashes. */
function patternOf(text) {
  if (text instanceof RegExp) return text;
  const [, body, options] = /^\/(.*)\/([a-z]*)$/s.exec(text) ?? [text, text];
  try {
    return new RegExp(body, options);
  } catch (error) {
    const reason = `is an invalid regular expression. ${error.message}`;
    throw require('internal/errors').invalidArgValue('pattern', text, reason);
  }
}

/** Whether this file is one of a run's, whose reporters are in the parent. */
const isChild = process.env.NODE_TEST_CONTEXT !== undefined;

module.exports = {
  isChild,
  patternOf,
  only: '--test-only' in flags,
  forceExit: '--test-force-exit' in flags,
  updatesSnapshots: '--test-update-snapshots' in flags,
  timeout: numberOf('--test-timeout') || Infinity,
  concurrency: numberOf('--test-concurrency'),
  isolation: last('--test-isolation'),
  shard: last('--test-shard'),
  namePatterns: flags['--test-name-pattern']?.map(patternOf),
  skipPatterns: flags['--test-skip-pattern']?.map(patternOf),
  reporters: flags['--test-reporter'] ?? [],
  destinations: flags['--test-reporter-destination'] ?? [],
};
