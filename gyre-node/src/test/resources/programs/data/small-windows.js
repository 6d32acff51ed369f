// What is compressed for a small window can be read with that window.
const zlib = require('zlib');

const line = Array.from({ length: 700 }, (_, at) => (at * at * 7919) % 1009).join();
const input = Buffer.from(line.repeat(40));

for (const windowBits of [9, 10, 12, 14]) {
  const options = { windowBits, chunkSize: 64 };
  const primed = { ...options, dictionary: Buffer.from(line) };
  const wrapped = zlib.deflateSync(input, options);
  console.log(
    wrapped.subarray(0, 2).toString('hex'),
    zlib.inflateSync(wrapped, options).equals(input),
    zlib.inflateRawSync(zlib.deflateRawSync(input, options), options).equals(input),
    zlib.gunzipSync(zlib.gzipSync(input, options), options).equals(input),
    zlib.inflateSync(zlib.deflateSync(input, primed), primed).equals(input),
    // The line is longer than the two smaller windows, so they cannot find its repeats.
    windowBits > 10 || wrapped.length > 5 * zlib.deflateSync(input).length,
  );
}
