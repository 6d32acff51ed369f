// A shutdown closes the log while a request is still on its way to it.
const fs = require('node:fs/promises');

async function serve(log) {
  const { size } = await fs.stat(__filename); // RACE
  await log.write(`${size} bytes\n`);
}

fs.open('log', 'w').then((log) => {
  const serving = serve(log);
  const shutDown = () => log.close(); // RACE
  setTimeout(process.argv[2] === 'fixed' ? () => serving.then(shutDown) : shutDown, 300);
});
