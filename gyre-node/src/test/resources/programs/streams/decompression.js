// DecompressionStream refuses what zlib's streams would let pass, and its reader always hears why.
'use strict';
const { deflateSync, gzipSync } = require('zlib');

const deflated = deflateSync('a');
const zipped = gzipSync('a');
const cases = {
  'not gzip': ['gzip', Buffer.from('nonsense')],
  'cut short': ['gzip', zipped.subarray(0, 12)],
  nothing: ['gzip'],
  'more in the chunk': ['deflate', Buffer.concat([deflated, deflated])],
  'more in the next': ['deflate', deflated, deflated],
  padding: ['gzip', zipped, Buffer.alloc(1)],
  'two members': ['gzip', zipped, zipped],
  'an empty chunk': ['gzip', zipped, Buffer.alloc(0)],
  null: ['gzip', null],
  number: ['gzip', 1],
};

async function main() {
  for (const [label, [format, ...chunks]] of Object.entries(cases)) {
    const output = ReadableStream.from(chunks).pipeThrough(new DecompressionStream(format));
    const outcome = await Array.fromAsync(output).then(
      (pieces) => `${Buffer.concat(pieces)}`,
      (error) => `${error.name} ${error.code} ${error.cause?.code}`,
    );
    console.log(`${label}: ${outcome}`);
  }
}
main();
