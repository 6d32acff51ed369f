// A burst is reported whole, and a file is watched through all its names.
const fs = require('fs');

const until = (path, options, isDone) =>
  new Promise((resolve) => {
    const watcher = fs.watch(path, options, (type, name) => {
      if (isDone(name)) resolve(`${type} ${name}`, watcher.close());
    });
  });

async function main() {
  fs.mkdirSync('busy');
  const names = new Set();
  const all = until('busy', {}, (name) => names.add(name).has('last'));
  for (let i = 0; i < 1500; i++) fs.writeFileSync(`busy/${i}`, 'x');
  fs.mkdirSync('busy/last');
  console.log(await all, names.size);

  fs.writeFileSync('original', '1');
  fs.linkSync('original', 'busy/last/other');
  const changed = until('busy/last/other', {}, () => true);
  fs.appendFileSync('original', '2');
  console.log(await changed);

  const moved = until('busy', {}, () => true);
  fs.renameSync('busy', 'idle');
  console.log(await moved);
}

main();
