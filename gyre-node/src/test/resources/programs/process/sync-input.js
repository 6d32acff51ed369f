// A synchronous child's input lasts as long as its pipe, and much that goes unread is an error.
const { spawnSync } = require('child_process');

for (const [script, size] of [
  ['exit 4', 3e6],
  ['read line', 1e5],
  ['exec 3<&0; wc -c <&3 &', 3e6],
]) {
  const input = Buffer.alloc(size, '\n');
  const { stdout, status, error } = spawnSync('/bin/sh', ['-c', script], { input, encoding: 'utf8' });
  console.log(stdout.trim(), status, error?.code);
}
