const { Duplex, PassThrough, Readable, Transform, Writable } = require('stream');
const { finished, pipeline } = require('stream/promises');

/** Logs a stream's events among ticks and promise jobs, which pins their order. */
function watch(label, stream, ignored = []) {
  const { emit } = stream;
  stream.emit = (name, ...args) => {
    // readable-stream follows 'prefinish' with 'finish' a tick sooner than Node 24 does.
    if (name === 'prefinish' || ignored.includes(name)) return emit.call(stream, name, ...args);
    console.log(label, name);
    process.nextTick(console.log, '  tick after', name);
    queueMicrotask(() => console.log('  job after', name));
    return emit.call(stream, name, ...args);
  };
  return stream;
}

const slowSink = (options) =>
  new Writable({ ...options, write: (chunk, encoding, done) => setImmediate(done) });

const scenes = {
  async backpressure() {
    const chunks = ['ab', 'cd', null];
    const source = new Readable({ read: () => source.push(chunks.shift()) });
    // Node 24 emits one more 'readable' while flowing, when it can have no listener.
    watch('source', source, ['readable']);
    await finished(source.pipe(watch('sink', slowSink({ highWaterMark: 2 }))));
  },
  async immediateWrite() {
    const sink = new Writable({ highWaterMark: 2, write: (chunk, encoding, done) => done() });
    console.log(watch('sink', sink).write('more than fits'), sink.writableNeedDrain);
  },
  async corked() {
    const sink = new Writable({
      writev(batch, done) {
        console.log(batch.map(({ chunk }) => chunk));
        done();
      },
    });
    watch('sink', sink).cork();
    sink.write('a', () => console.log('written'));
    sink.end(new Uint16Array([1]), () => console.log('ended'));
    await finished(sink);
  },
  async paused() {
    const through = watch('through', new PassThrough({ encoding: 'utf8' }));
    through.on('readable', () => console.log([through.read()]));
    through.write(Buffer.of(0xe2, 0x82));
    setImmediate(() => through.end(Buffer.of(0xac)));
    await finished(through);
  },
  async failure() {
    const broken = new Transform({ transform: (chunk, encoding, done) => done(new Error('broken')) });
    // readable-stream also pauses a destroyed stream when it is unpiped.
    watch('broken', broken, ['pause']);
    await pipeline(Readable.from(['a']), broken, watch('sink', slowSink()));
  },
  async misuse() {
    await finished(slowSink().end().end('late'));
  },
  async aborted() {
    await pipeline(new PassThrough(), slowSink(), { signal: AbortSignal.abort() });
  },
  async operators() {
    const doubled = Readable.from([1, 2, 3]).map((n) => n * 2);
    console.log(await doubled.filter((n) => n > 2).toArray());
    console.log(new Duplex().writableHighWaterMark, new Duplex() instanceof Writable);
  },
};

async function main() {
  for (const [name, scene] of Object.entries(scenes)) {
    await new Promise(setImmediate);
    console.log(`== ${name}`);
    await scene().catch((error) => console.log(String(error), Object.keys(error)));
  }
}
main();
