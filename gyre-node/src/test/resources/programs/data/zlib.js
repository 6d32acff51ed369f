const { Readable } = require('node:stream');
const { pipeline } = require('node:stream/promises');
const zlib = require('node:zlib');

const text = 'gyre '.repeat(100_000);
const failure = (attempt) => {
  try {
    return `${attempt()}`;
  } catch (error) {
    return `${error.code} ${error.message}`;
  }
};

// A member with an extra field, a name, a comment and a checksum of its header.
const plain = zlib.gzipSync('second');
const header = Buffer.from('1f8b081e00000000000302006162' + '6e00' + '6300', 'hex');
const checksum = Buffer.alloc(2);
checksum.writeUInt16LE(zlib.crc32(header) & 0xffff);
const members = Buffer.concat([zlib.gzipSync('first '), header, checksum, plain.subarray(10)]);
const dictionary = Buffer.from('gyre');
const withDictionary = zlib.deflateSync('gyre gyre', { dictionary });

console.log(zlib.crc32('world', zlib.crc32('hello ')), zlib.crc32('hello world'));
for (const attempt of [
  () => zlib.unzipSync(members),
  () => zlib.inflateSync(withDictionary, { dictionary }),
  () => zlib.inflateSync(withDictionary),
  () => zlib.gunzipSync(plain.subarray(0, -1)),
  () => zlib.gunzipSync(Buffer.concat([plain.subarray(0, -8), Buffer.alloc(8)])),
  () => zlib.gunzipSync('plain text'),
  () => zlib.inflateRawSync(zlib.deflateRawSync(text), { maxOutputLength: 99 }),
]) {
  console.log(failure(attempt));
}

async function through(source, ...streams) {
  let output = '';
  await pipeline(Readable.from(source), ...streams, async (pieces) => {
    for await (const piece of pieces) output += piece;
  });
  return output;
}

(async () => {
  console.log(await through([...members].map((byte) => Buffer.of(byte)), zlib.createGunzip()));
  console.log((await through([text, text], zlib.createGzip({ level: 1 }), zlib.createUnzip())).length);
  zlib.deflate(text, (error, packed) => console.log(error, zlib.inflateSync(packed).toString() === text));
})();
