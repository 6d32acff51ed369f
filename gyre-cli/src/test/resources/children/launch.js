// Starts as a script or service manager might: niced, with signals ignored and stdin closed.
const { execFileSync } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const os = require('os');

async function report() {
  console.log(fs.readSync(0, Buffer.alloc(9)), os.getPriority() === Math.min(19, Number(process.argv[3]) + 3));
  const alive = setInterval(() => {}, 1000);
  for (const name of ['SIGHUP', 'SIGINT', 'SIGQUIT']) {
    const heard = once(process, name);
    process.kill(process.pid, name);
    console.log((await heard)[0]);
  }
  clearInterval(alive);
}

if (process.argv[2] === 'child') {
  report();
} else {
  const script = `trap '' HUP INT QUIT; exec nice -n 3 "$@" <&-`;
  const command = [process.execPath, __filename, 'child', os.getPriority()];
  execFileSync('sh', ['-c', script, 'sh', ...command], { stdio: 'inherit' });
}
