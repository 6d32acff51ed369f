// The web's transform streams for text and for compression.
'use strict';

const { INSPECT, defineInterface, invalidThis, showFields } = require('internal/webidl');
const { TransformStream } = require('stream/web');

const COMPRESSORS = {
  deflate: 'Deflate',
  'deflate-raw': 'DeflateRaw',
  gzip: 'Gzip',
  brotli: 'BrotliCompress',
};
const DECOMPRESSORS = {
  deflate: 'Inflate',
  'deflate-raw': 'InflateRaw',
  gzip: 'Gunzip',
  brotli: 'BrotliDecompress',
};

/** Per stream, its class and the values of its attributes. */
const records = new WeakMap();

function attributesOf(stream, Type) {
  const record = records.get(stream);
  if (record?.Type !== Type) throw invalidThis(Type.name);
  return record.attributes;
}

function setUp(stream, Type, { readable, writable }, settings) {
  records.set(stream, { Type, attributes: { ...settings, readable, writable } });
}

function defineCodec(Type, ...settings) {
  for (const name of [...settings, 'readable', 'writable']) {
    Object.defineProperty(Type.prototype, name, {
      get() {
        return attributesOf(this, Type)[name];
      },
      configurable: true,
    });
  }
  Type.prototype[INSPECT] = function (depth, options) {
    return showFields(this, attributesOf(this, Type), depth, options);
  };
  exports[Type.name] = defineInterface(Type);
}

function emit(controller, chunk) {
  if (chunk.length > 0) controller.enqueue(chunk);
}

class TextEncoderStream {
  constructor() {
    const encoder = new (require('internal/encoding').TextEncoder)();
    // The first half of a surrogate pair waits for the next chunk.
    let held = '';
    const pair = new TransformStream({
      transform(chunk, controller) {
        const text = `${held}${chunk}`;
        const last = text.charCodeAt(text.length - 1);
        held = last >= 0xd800 && last <= 0xdbff ? text.slice(-1) : '';
        emit(controller, encoder.encode(held ? text.slice(0, -1) : text));
      },
      flush: (controller) => emit(controller, encoder.encode(held)),
    });
    setUp(this, TextEncoderStream, pair, { encoding: 'utf-8' });
  }
}

class TextDecoderStream {
  constructor(label = 'utf-8', options = {}) {
    const decoder = new (require('internal/encoding').TextDecoder)(label, options);
    const pair = new TransformStream({
      transform: (chunk, controller) =>
        emit(controller, decoder.decode(chunk ?? null, { stream: true })),
      flush: (controller) => emit(controller, decoder.decode()),
    });
    const { encoding, fatal, ignoreBOM } = decoder;
    setUp(this, TextDecoderStream, pair, { encoding, fatal, ignoreBOM });
  }
}

const badData = (cause) =>
  Object.assign(new TypeError(cause.message, { cause }), { code: cause.code });

function zlibPair(classNames, format) {
  const { codedError, invalidArgValue } = require('internal/errors');
  if (!Object.hasOwn(classNames, format)) throw invalidArgValue('format', format);
  const codec = new (require('zlib')[classNames[format]])();
  const [write, destroy] = [codec.write.bind(codec), codec.destroy.bind(codec)];
  codec.write = (chunk) => {
    try {
      return write(chunk instanceof ArrayBuffer ? new Uint8Array(chunk) : chunk);
    } catch (refusal) {
      // The reader must hear of it too.
      destroy(refusal);
      throw refusal;
    }
  };
  codec.destroy = (error) => destroy(error?.code?.startsWith?.('Z_') ? badData(error) : error);
  codec[require('internal/zlib/streams').ON_SURPLUS] = () => {
    const message = 'Trailing junk found after the end of the compressed stream';
    destroy(codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message));
  };
  return require('stream').Duplex.toWeb(codec);
}

class CompressionStream {
  constructor(format) {
    setUp(this, CompressionStream, zlibPair(COMPRESSORS, format));
  }
}

class DecompressionStream {
  constructor(format) {
    setUp(this, DecompressionStream, zlibPair(DECOMPRESSORS, format));
  }
}

defineCodec(TextEncoderStream, 'encoding');
defineCodec(TextDecoderStream, 'encoding', 'fatal', 'ignoreBOM');
defineCodec(CompressionStream);
defineCodec(DecompressionStream);
