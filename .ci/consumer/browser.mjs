// Uses what gyre-node loads from other jars: streams, web streams, Brotli and the CommonJS lexer.
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { brotliCompressSync, createBrotliDecompress } from 'node:zlib';
import { host } from './host.cjs';

export async function open(port) {
  const response = await fetch(`http://${host}:${port}/`);
  const packed = brotliCompressSync(await response.bytes());
  return {
    status: response.status,
    text: await text(Readable.from([packed]).pipe(createBrotliDecompress())),
  };
}
