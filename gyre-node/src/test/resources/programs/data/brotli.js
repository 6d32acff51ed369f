const zlib = require('zlib');
const { once } = require('events');

const text = Array.from({ length: 60_000 }, (_, i) => i.toString(36)).join(' é');
const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 4 };
const packed = zlib.brotliCompressSync(text, { params });
console.log(packed.length < text.length, `${zlib.brotliDecompressSync(packed)}` === text);
console.log(zlib.brotliDecompressSync(zlib.brotliCompressSync('')));
const bomb = zlib.brotliCompressSync(Buffer.alloc(20e6), { params });
for (const attempt of [
  () => zlib.brotliDecompressSync(packed.subarray(0, 100)),
  () => zlib.brotliDecompressSync(bomb, { maxOutputLength: 1000 }),
  () => zlib.brotliCompressSync('', { params: { 99: 1 } }),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code, error.message);
  }
}

(async () => {
  const [packer, unpacker] = [zlib.createBrotliCompress(), zlib.createBrotliDecompress()];
  packer.pipe(unpacker).setEncoding('utf8');
  for (const word of ['each flush', 'arrives']) {
    packer.write(word);
    packer.flush();
    console.log(await once(unpacker, 'data'));
  }
  packer.end();
  await once(unpacker, 'end');
  console.log('ended');
})();
