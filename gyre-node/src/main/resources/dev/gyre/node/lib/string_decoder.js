// Decodes text that arrives in pieces, by holding back the bytes of an unfinished character.
'use strict';

const { codecFor } = require('internal/buffer/codecs');

const kCodec = Symbol('codec');
const kHeld = Symbol('held');
const NOTHING = new Uint8Array(0);

function unfinishedUtf8(bytes) {
  for (let count = 1; count <= Math.min(3, bytes.length); count++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - count] << 24));
    if (leadingOnes !== 1) return leadingOnes > count && leadingOnes <= 4 ? count : 0;
  }
  return 0;
}

function unfinishedUtf16(bytes, heldCount) {
  // Node completes what it held, a unit or a pair, and gives that out whatever it is.
  const owed = [0, 2, 4, 4][heldCount];
  if (bytes.length <= owed) return bytes.length === owed ? 0 : bytes.length;
  if (bytes.length % 2 === 1) return 1;
  return (bytes.at(-1) & 0xfc) === 0xd8 ? 2 : 0;
}

const unfinishedBase64 = (bytes) => bytes.length % 3;

const UNFINISHED = {
  utf8: unfinishedUtf8,
  utf16le: unfinishedUtf16,
  base64: unfinishedBase64,
  base64url: unfinishedBase64,
};

function append(held, view) {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  if (held.length === 0) return bytes;
  const joined = new Uint8Array(held.length + bytes.length);
  joined.set(held);
  joined.set(bytes, held.length);
  return joined;
}

// Not a class: iconv-lite inherits with StringDecoder.call(this).
function StringDecoder(encoding) {
  this[kCodec] = codecFor(encoding || undefined);
  this[kHeld] = NOTHING;
  this.encoding = this[kCodec].name;
}

StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === 'string') return chunk;
  if (!ArrayBuffer.isView(chunk)) {
    const expected = 'an instance of Buffer, TypedArray, or DataView';
    throw require('internal/errors').invalidArgType('buf', expected, chunk);
  }
  const codec = this[kCodec];
  if (codec === undefined) throw require('internal/webidl').invalidThis('StringDecoder');
  const bytes = append(this[kHeld], chunk);
  const end = bytes.length - (UNFINISHED[codec.name]?.(bytes, this[kHeld].length) ?? 0);
  this[kHeld] = end === bytes.length ? NOTHING : bytes.slice(end);
  return codec.toText(bytes, 0, end);
};

StringDecoder.prototype.end = function end(chunk) {
  const text = chunk === undefined ? '' : this.write(chunk);
  const held = this[kHeld];
  this[kHeld] = NOTHING;
  return text + this[kCodec].toText(held, 0, held.length);
};

StringDecoder.prototype.text = function text(chunk, offset) {
  this[kHeld] = NOTHING;
  return this.write(chunk.subarray(offset));
};

/** The size of the character whose first bytes are held. */
function totalOf({ [kCodec]: codec, [kHeld]: held }) {
  if (held.length === 0) return 0;
  if (codec.name === 'utf8') return Math.clz32(~(held[0] << 24));
  return codec.name === 'utf16le' ? (held.length === 1 ? 2 : 4) : 3;
}

for (const [name, read] of Object.entries({
  lastChar: (decoder) => require('buffer').Buffer.concat([decoder[kHeld]], 4),
  lastNeed: (decoder) => totalOf(decoder) - decoder[kHeld].length,
  lastTotal: totalOf,
})) {
  Object.defineProperty(StringDecoder.prototype, name, {
    get() {
      return read(this);
    },
    enumerable: true,
    configurable: true,
  });
}

exports.StringDecoder = StringDecoder;
