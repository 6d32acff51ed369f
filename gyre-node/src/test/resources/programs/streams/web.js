const { Duplex, PassThrough, Readable, Writable, duplexPair, isErrored } = require('stream');
const { buffer, json, text } = require('stream/consumers');
const { finished, pipeline } = require('stream/promises');

const codeOf = (run) => Promise.try(run).catch((error) => `${error.name} ${error.code}`);

(async () => {
  const squeezed = ReadableStream.from(['caf', 'é \ud83d', '\ude00'])
    .pipeThrough(new TextEncoderStream())
    .pipeThrough(new CompressionStream('gzip'))
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeThrough(new TextDecoderStream());
  console.log(await text(squeezed), squeezed);
  console.log(await json(Readable.toWeb(Readable.from(['{"a"', ':1}']))));
  console.log(await buffer(Readable.fromWeb(new Blob(['ab', 'c']).stream())));

  const seen = [];
  const sink = new WritableStream({ write: (chunk) => void seen.push(`${chunk}`) });
  await pipeline(Readable.from(['x', 'y']), Writable.fromWeb(sink));
  console.log(seen, sink);

  const echo = Duplex.toWeb(new PassThrough({ encoding: 'utf8' }));
  const [echoed] = await Promise.all([
    text(echo.readable),
    ReadableStream.from(['e', 'cho']).pipeTo(echo.writable),
  ]);
  console.log(echoed);

  const failing = new ReadableStream({ pull: (controller) => controller.error(new Error('no')) });
  console.log(await finished(failing).catch((error) => error.message), isErrored(failing));

  const locked = new ReadableStream();
  locked.getReader();
  console.log(await codeOf(() => locked.getReader()), await codeOf(() => ReadableStream.from(1)));
  console.log(await codeOf(() => new CompressionStream('rar')));

  const original = ReadableStream.from([{ n: 1 }]);
  console.log(await structuredClone(original, { transfer: [original] }).getReader().read());

  const [left, right] = duplexPair();
  left.end('across');
  console.log(await text(right));
})();
