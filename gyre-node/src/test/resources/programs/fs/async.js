const fs = require('fs');
const fsp = require('fs/promises');

const describe = (value) => (value instanceof Error ? value.message : String(value));

/** Prints exactly what the callback is given. */
function call(name, ...args) {
  return new Promise((resolve) => {
    fs[name](...args, (...results) => {
      console.log(name, name === 'open' ? typeof results[1] : results.map(describe).join(' | '));
      resolve(results[1]);
    });
  });
}

const fails = (promise) => promise.catch((error) => console.log(error.code, error.message));

async function callbacks() {
  await call('writeFile', 'a', 'one');
  await call('appendFile', 'a', ' two', { flush: true });
  const read = call('readFile', 'a', 'utf8');
  setImmediate(() => console.log('an immediate comes first'));
  await read;
  await call('readFile', 'absent');
  await call('access', 'a');
  await call('exists', 'a');
  await call('exists', 'absent');
  await call('lstat', 'absent');
  const fd = await call('open', 'a', 'a+');
  await call('write', fd, ' three');
  await call('write', fd, Buffer.from('?!'), 1);
  await call('read', fd, Buffer.alloc(3), 0, 3, 4);
  await call('read', fd, { buffer: Buffer.alloc(6), position: 8 });
  await call('close', fd);
  await call('fstat', fd);
}

async function promises() {
  console.log(fs.promises === fsp);
  await fsp.writeFile('b', ['in ', Buffer.from('chunks')]);
  await fsp.appendFile('b', '!');
  console.log(await fsp.readFile('b', 'utf8'), (await fsp.stat('b')).size);
  await fails(fsp.access('absent'));
  await fails(fsp.stat(7));
  await fails(fsp.writeFile('b', 'lost', { signal: AbortSignal.abort() }));

  const handle = await fsp.open('b', 'r+');
  const { bytesRead, buffer } = await handle.read(Buffer.alloc(3));
  console.log(bytesRead, `${buffer}`, await fsp.readFile(handle, 'utf8'));
  console.log((await handle.stat()).isFile());
  const unawaited = handle.write('IN', 0);
  await handle.close();
  await handle.close();
  console.log((await unawaited).bytesWritten, handle.fd, fs.readFileSync('b', 'utf8'));
  await fails(handle.stat());
}

callbacks().then(promises);
