// --watch: runs the program as a child, and again whenever one of its modules changes.
'use strict';

const fs = require('fs');
const path = require('path');

const files = binding('modules');
const { flags } = files;

/** An editor saves in several steps. */
const QUIET_MILLIS = 200;

/** In the child: lists each module as it is read, in the file that the parent has named. */
exports.reportModules = function reportModules() {
  // A test run passes it on to its files, but no other child inherits it.
  const list = (exports.list = process.env.GYRE_WATCH_LIST);
  delete process.env.GYRE_WATCH_LIST;
  const { read } = files;
  files.read = (file) => {
    fs.appendFileSync(list, `${files.absolute(file)}\0`);
    return read(file);
  };
};

/** Returns the function that adds a file. A folder has one watcher, however many files it has. */
function watchFiles(onChange) {
  const folders = new Map();
  return function add(file) {
    const folder = path.dirname(file);
    if (!folders.has(folder) && files.isDirectory(folder)) {
      const names = new Set();
      folders.set(folder, names);
      fs.watch(folder, (_, name) => (name === null || names.has(name)) && onChange()).on(
        'close',
        () => folders.delete(folder),
      );
    }
    folders.get(folder)?.add(path.basename(file));
  };
}

/** Calls `add` with each module that a child lists. Returns the file for the list. */
function followModules(add) {
  const folder = fs.mkdtempSync(path.join(require('os').tmpdir(), 'gyre-watch-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  const list = path.join(folder, 'modules');
  fs.writeFileSync(list, '');
  fs.watch(list, () => fs.readFileSync(list, 'utf8').split('\0').slice(0, -1).forEach(add));
  return list;
}

exports.run = function run(args) {
  const options = require('internal/tools/own-options').optionsWithout(
    /^--watch/,
    /^--watch-(path|kill-signal)$/,
  );
  const killSignal = flags['--watch-kill-signal']?.at(-1) ?? 'SIGTERM';
  if (!(killSignal in require('os').constants.signals)) {
    const { codedError } = require('internal/errors');
    throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${killSignal}`);
  }
  const title = `'${args.join(' ') || '--test'}'`;
  const say = (text) => process.stdout.write(`${text}\n`);
  const add = watchFiles(changed);
  const list = flags['--watch-path'] ? undefined : followModules(add);
  let child;
  let quiet;
  let restarts = false;

  function start() {
    if (list) fs.truncateSync(list);
    const env = { ...process.env, GYRE_WATCH_LIST: list };
    child = require('child_process').spawn(process.execPath, [...options, '--', ...args], {
      stdio: process.send ? ['inherit', 'inherit', 'inherit', 'ipc'] : 'inherit',
      env,
    });
    child.on('message', (message) => process.send(message));
    child.on('exit', (code) => {
      child = undefined;
      if (restarts) restart();
      else
        say(
          `${code === 0 ? 'Completed' : 'Failed'} running ${title}. Waiting for file changes before restarting...`,
        );
    });
  }

  function restart() {
    restarts = child !== undefined;
    if (restarts) return void child.kill(killSignal);
    if (process.stdout.isTTY && !flags['--watch-preserve-output']) process.stdout.write('\x1bc');
    say(`Restarting ${title}`);
    start();
  }

  function changed() {
    clearTimeout(quiet);
    quiet = setTimeout(restart, QUIET_MILLIS);
  }

  for (const place of flags['--watch-path'] ?? []) fs.watch(place, { recursive: true }, changed);
  for (const file of [...(list ? args.slice(0, 1) : []), ...(flags['--env-file'] ?? [])])
    add(files.absolute(file));
  if (process.env.NODE_CHANNEL_FD !== undefined) {
    require('internal/child/messaging').joinParent();
    process.on('message', (message) => child?.connected && child.send(message));
  }
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      if (child === undefined) process.exit();
      child
        .removeAllListeners('exit')
        .on('exit', () => process.exit())
        .kill(signal);
    });
  }
  start();
};
