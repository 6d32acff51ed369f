// Watching a whole tree, and watching with promises. Each change waits until the one before is heard.
const fs = require('fs');
const { on, once } = require('events');

async function main() {
  const root = fs.mkdtempSync(`${require('os').tmpdir()}/tree-`);
  fs.mkdirSync(`${root}/old/deep`, { recursive: true });
  const watcher = fs.watch(root, { recursive: true });
  const changes = on(watcher, 'change');
  async function heard(name, change) {
    change();
    while ((await changes.next()).value[1] !== name);
    console.log('heard', name);
  }
  await heard('old/deep/a', () => fs.writeFileSync(`${root}/old/deep/a`, ''));
  await heard('new', () => fs.mkdirSync(`${root}/new`));
  await heard('new/b', () => fs.writeFileSync(`${root}/new/b`, ''));
  await heard('old/deep/c', () => fs.renameSync(`${root}/new/b`, `${root}/old/deep/c`));
  const closed = once(watcher, 'close');
  watcher.close();
  await closed;

  const stop = new AbortController();
  const events = fs.promises.watch(`${root}/new`, { signal: stop.signal });
  const first = events.next();
  fs.mkdirSync(`${root}/new/folder`);
  console.log({ ...(await first).value });
  const second = events.next();
  stop.abort();
  console.log(await second.catch((error) => error.name));
  console.log(await fs.promises.watch(`${root}/absent`).next().catch((error) => error.code));
  fs.rmSync(root, { recursive: true });
}

main();
