// --run: a script of the nearest package.json, with the commands of its packages on PATH.
'use strict';

const path = require('path');

const files = binding('modules');

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}

function scriptsOf(manifest) {
  try {
    return JSON.parse(files.read(manifest))?.scripts ?? {};
  } catch (error) {
    return fail(`Can't parse ${manifest}: ${error.message}`);
  }
}

exports.run = function run(args) {
  const name = files.flags['--run'].at(-1);
  const folders = files.packageRoots('.').map((root) => path.dirname(root));
  const manifest = folders.map((folder) => path.join(folder, 'package.json')).find(files.isFile);
  if (manifest === undefined) fail(`Can't find package.json for directory ${process.cwd()}`);
  const scripts = scriptsOf(manifest);
  if (!Object.hasOwn(scripts, name) || typeof scripts[name] !== 'string') {
    const list = Object.entries(scripts).map(([other, text]) => `\n  ${other}: ${text}`);
    fail(`Missing script: "${name}" for ${manifest}\n\nAvailable scripts are:${list.join('')}`);
  }
  const commands = folders
    .map((folder) => path.join(folder, 'node_modules/.bin'))
    .filter(files.isDirectory);
  const child = require('child_process').spawn([scripts[name], ...args.map(quoted)].join(' '), {
    shell: true,
    stdio: 'inherit',
    cwd: path.dirname(manifest),
    env: {
      ...process.env,
      PATH: [...commands, process.env.PATH].filter(Boolean).join(path.delimiter),
      NODE_RUN_SCRIPT_NAME: name,
      NODE_RUN_PACKAGE_JSON_PATH: manifest,
    },
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  child.on('exit', (code) => process.exit(code ?? 1));
};
