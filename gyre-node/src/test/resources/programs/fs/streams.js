// File streams, handles and watchers.
const { once } = require('events');
const fs = require('fs');
const fsp = require('fs/promises');
const { pipeline } = require('stream/promises');

(async () => {
  const out = fs.createWriteStream('big', { flush: true });
  for (const event of ['open', 'ready', 'finish', 'close']) out.on(event, () => console.log(event));
  for (let i = 0; i < 3; i++) out.write(String(i).repeat(50_000));
  await once(out.end(), 'close');
  const input = fs.createReadStream('big', { start: 49_998, end: 100_001 });
  await pipeline(input, fs.createWriteStream('part'));
  const part = fs.readFileSync('part', 'utf8');
  console.log(out.bytesWritten, input.bytesRead, part.slice(0, 4), part.slice(-4));
  console.log((await once(fs.createReadStream('absent'), 'error'))[0].message);

  const handle = await fsp.open('vectors', 'w+');
  console.log((await handle.writev([Buffer.from('abc'), Buffer.from('defg')])).bytesWritten);
  await handle.truncate(5);
  const { bytesRead, buffers } = await handle.readv([Buffer.alloc(2), Buffer.alloc(4, '.')], 0);
  console.log(bytesRead, buffers.join('|'));
  for await (const text of handle.createReadStream({ start: 1, encoding: 'hex' })) console.log(text);
  await handle.close();
  console.log(handle.fd, await (await fs.openAsBlob('vectors')).text());

  fs.mkdirSync('watched/below', { recursive: true });
  const watcher = fs.watch('watched/below');
  fs.writeFileSync('watched/below/new', '');
  console.log(await once(watcher, 'change'));
  watcher.close();

  const changes = fs.watchFile('later', { interval: 5 }, () => {});
  console.log((await once(changes, 'change'))[0].size);
  fs.renameSync('vectors', 'later');
  console.log((await once(changes, 'change'))[0].size);
  fs.unwatchFile('later');
})();
