// Utf8Stream gathers writes, drops what is past its limit, and goes on in a file that is reopened.
const { once } = require('events');
const fs = require('fs');

(async () => {
  const folder = fs.mkdtempSync(`${require('os').tmpdir()}/log-`);
  const read = (name) => JSON.stringify(fs.readFileSync(`${folder}/${name}`, 'utf8'));
  for (const sync of [true, false]) {
    const log = new fs.Utf8Stream({ dest: `${folder}/${sync}/a`, mkdir: true, minLength: 8, maxLength: 30, sync });
    log.on('drop', (text) => console.log('dropped', text.length));
    await once(log, 'ready');
    log.write('one ');
    log.write('x'.repeat(40));
    console.log(read(`${sync}/a`));
    await new Promise((resolve) => log.flush(resolve));
    console.log(read(`${sync}/a`));
    log.reopen(`${folder}/${sync}/b`);
    await once(log, 'ready');
    log.write('två');
    log.end();
    await once(log, 'close');
    console.log(read(`${sync}/a`), read(`${sync}/b`));
  }
  fs.rmSync(folder, { recursive: true });
})();
