// The whole of a stream, a web stream or an async iterable, as one value.
'use strict';

const { Buffer } = require('buffer');

async function blob(stream) {
  const parts = [];
  for await (const chunk of stream) parts.push(chunk);
  return new (require('internal/blob').Blob)(parts);
}

async function arrayBuffer(stream) {
  return (await blob(stream)).arrayBuffer();
}

async function buffer(stream) {
  return Buffer.from(await arrayBuffer(stream));
}

async function text(stream) {
  const decoder = new (require('internal/encoding').TextDecoder)();
  let whole = '';
  for await (const chunk of stream) {
    whole += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  }
  return whole + decoder.decode();
}

async function json(stream) {
  return JSON.parse(await text(stream));
}

module.exports = { arrayBuffer, blob, buffer, text, json };
