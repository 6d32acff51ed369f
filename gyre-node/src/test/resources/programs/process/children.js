const cp = require('child_process');
const { once } = require('events');
const fs = require('fs');
const { promisify } = require('util');

const show = (label, value) => console.log(label, JSON.stringify(value));
const summary = ({ status, signal, stdout, error }) => [status, signal, String(stdout), error?.code];

async function main() {
  show('words', summary(cp.spawnSync('printf', ['%s|', 'a b', '$HOME', '; é'])));
  show('input', cp.execFileSync('cat', { input: 'x'.repeat(300_000) }).length);
  show('missing', summary(cp.spawnSync('no-such-program')));
  show('timeout', summary(cp.spawnSync('sleep', ['30'], { timeout: 20 })));
  show('flood', cp.spawnSync('yes', { maxBuffer: 100 }).error.code);
  try {
    cp.execSync('echo oops >&2; exit 3', { stdio: 'pipe' });
  } catch (error) {
    show('failed', [error.message, error.status]);
  }

  cp.execSync('mkdir bin && printf "#!/bin/sh\\necho \\$WORD\\n" > bin/greet && chmod +x bin/greet');
  show('own PATH', summary(cp.spawnSync('greet', { env: { PATH: 'bin', WORD: 'hello' } })));
  process.chdir('bin');
  process.env.WORD = 'inherited';
  show('own cwd', cp.execSync('./greet', { encoding: 'utf8' }));

  const fd = fs.openSync('log', 'w');
  await once(cp.spawn('echo', ['to a file'], { stdio: ['ignore', fd, fd] }), 'close');
  fs.closeSync(fd);
  show('file', fs.readFileSync('log', 'utf8'));

  const extra = cp.spawn('sh', ['-c', 'read x <&3; echo $x$x >&3'], { stdio: [0, 1, 2, 'pipe'] });
  extra.stdio[3].write('ab\n');
  show('fourth', String(await once(extra.stdio[3], 'data')));

  const cat = cp.spawn('cat');
  cat.stdin.write('ping');
  show('echoed', String(await once(cat.stdout, 'data')));
  process.kill(cat.pid, 'SIGKILL');
  show('killed', await once(cat, 'close'));

  const exec = promisify(cp.exec);
  show('exec', await exec('echo out; echo err >&2'));
  const failure = (promise) => promise.catch((e) => [e.code, e.signal, e.stdout]);
  show('exit', await failure(exec('exit 2')));
  show('late', await failure(exec('exec sleep 30', { timeout: 20 })));
  show('full', await failure(exec('yes', { maxBuffer: 4 })));
  show('absent', await failure(promisify(cp.execFile)('no-such-program')));
  const controller = new AbortController();
  const aborted = failure(exec('exec sleep 30', { signal: controller.signal }));
  controller.abort();
  show('aborted', await aborted);
}
main();
