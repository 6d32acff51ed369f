const { Duplex, Readable, Writable } = require('stream');

const objects = new Writable({
  objectMode: true,
  write(chunk, encoding, done) {
    console.log(chunk, encoding);
    done();
  },
});
objects.write({}, undefined, (error) => console.log('written', error));
objects.end((error) => console.log('ended', error));

for (const run of [() => new Readable({ defaultEncoding: 'x' }), () => new Writable().write(1)]) {
  try {
    run();
  } catch (error) {
    console.log(error.code, error.message);
  }
}

objects.on('close', async () => {
  const idle = new Writable();
  await idle[Symbol.asyncDispose]();
  console.log(idle.errored.name, idle.closed);
  console.log(`${await Duplex.from(new TransformStream()).end('through').toArray()}`);
});
