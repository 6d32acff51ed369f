// Buffer and the ways to make one. There is no pool: the JVM allocates small arrays cheaply.
'use strict';

const checks = require('internal/buffer/checks');
const { codecFor, findCodec } = require('internal/buffer/codecs');
const { defineLazy } = require('internal/lazy');

const { errors, isMemory, outOfBounds, requireBytes, requireIndex, typedArrayName } = checks;
const native = binding('buffer');

/** The longest array that the JVM allocates. */
const MAX_LENGTH = 2 ** 31 - 9;
const MAX_STRING_LENGTH = native.longestString;

// Buffer can be called without new, which a class cannot, so the two share one prototype.
class Bytes extends Uint8Array {}

let hasWarned = false;

/** As Node does, it blames the program's own code and not that of its packages. */
function warnOfConstructor() {
  const [caller] = require('internal/util/call-sites').sitesAbove(Buffer, 1);
  const spared = binding('modules').flags['--pending-deprecation']
    ? /^node:/
    : /^node:|\/node_modules\//;
  if (spared.test(caller?.getFileName() ?? 'node:')) return;
  hasWarned = true;
  process.emitWarning(
    'Buffer() is deprecated due to security and usability issues. Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.',
    'DeprecationWarning',
    'DEP0005',
  );
}

function Buffer(value, encodingOrOffset, length) {
  if (!hasWarned) warnOfConstructor();
  if (typeof value !== 'number') return Buffer.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') {
    throw errors().invalidArgType('string', 'of type string', value);
  }
  return allocate(value);
}

Buffer.prototype = Bytes.prototype;
Buffer.prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

function allocate(size) {
  if (typeof size === 'number' && size >= 0 && size <= MAX_LENGTH) return new Bytes(size);
  require('internal/validate').validateNumber(size, 'size');
  throw errors().outOfRange('size', `>= 0 && <= ${MAX_LENGTH}`, size);
}

function fromText(text, encoding) {
  const isNamed = typeof encoding === 'string' && encoding !== '';
  return new Bytes((isNamed ? codecFor(encoding) : native.utf8).toBytes(text));
}

function over(memory, offset, length) {
  const start = +offset || 0;
  const room = memory.byteLength - start;
  if (room < 0) throw outOfBounds('offset');
  if (length > room) throw outOfBounds('length');
  return new Bytes(memory, start, length === undefined ? undefined : Math.max(length, 0));
}

function fromObject(object, encodingOrOffset, length) {
  if (isMemory(object)) return over(object, encodingOrOffset, length);
  const inner = object.valueOf?.() ?? object;
  if (inner !== object && (typeof inner === 'string' || typeof inner === 'object')) {
    return Buffer.from(inner, encodingOrOffset, length);
  }
  if (typeof object.length === 'number' && object.length > 0) {
    const copy = allocate(object.length);
    copy.set(object);
    return copy;
  }
  if (object.length !== undefined || isMemory(object.buffer)) return new Bytes(0);
  if (object.type === 'Buffer' && Array.isArray(object.data)) return fromObject(object.data);
  const text = object[Symbol.toPrimitive]?.('string');
  return typeof text === 'string' ? fromText(text, encodingOrOffset) : undefined;
}

function sizeOfText(text, codec) {
  switch (codec) {
    case native.ascii:
    case native.latin1:
      return text.length;
    case native.utf16le:
      return text.length * 2;
    case native.hex:
      return text.length >>> 1;
    case native.base64:
    case native.base64url: {
      const padding = text.endsWith('==') ? 2 : Number(text.endsWith('='));
      return Math.floor(((text.length - padding) * 3) / 4);
    }
    default:
      return native.utf8Length(text);
  }
}

Object.assign(Buffer, {
  poolSize: 8192,

  from(value, encodingOrOffset, length) {
    if (typeof value === 'string') return fromText(value, encodingOrOffset);
    const isObject = typeof value === 'object' && value !== null;
    const buffer = isObject ? fromObject(value, encodingOrOffset, length) : undefined;
    if (buffer !== undefined) return buffer;
    const expected =
      'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
    throw errors().invalidArgType('first argument', expected, value);
  },

  copyBytesFrom(view, offset = 0, length = Number.MAX_SAFE_INTEGER) {
    if (typedArrayName.call(view) === undefined) {
      throw errors().invalidArgType('view', 'an instance of TypedArray', view);
    }
    const end = requireIndex(offset, 'offset') + requireIndex(length, 'length');
    return new Bytes(Uint8Array.prototype.slice.call(view, offset, end).buffer);
  },

  of: (...bytes) => new Bytes(bytes),

  alloc(size, fill, encoding) {
    const buffer = allocate(size);
    const isZeroed = fill === undefined || fill === 0 || buffer.length === 0;
    return isZeroed ? buffer : buffer.fill(fill, 0, buffer.length, encoding);
  },

  allocUnsafe: allocate,
  allocUnsafeSlow: allocate,
  isBuffer: (value) => value instanceof Buffer,
  compare: (a, b) => native.compare(requireBytes(a, 'buf1'), requireBytes(b, 'buf2')),
  isEncoding: (name) => typeof name === 'string' && findCodec(name) !== undefined,

  concat(list, length) {
    if (!Array.isArray(list)) throw errors().invalidArgType('list', 'an instance of Array', list);
    if (list.length === 0) return new Bytes(0);
    let total = 0;
    for (let i = 0; i < list.length; i++) {
      if (!checks.isBytes(list[i])) requireBytes(list[i], `list[${i}]`);
      total += list[i].length;
    }
    const joined = allocate(length === undefined ? total : requireIndex(length, 'length'));
    for (let i = 0, at = 0; i < list.length && at < joined.length; at += list[i++].length) {
      const room = joined.length - at;
      joined.set(list[i].length > room ? list[i].subarray(0, room) : list[i], at);
    }
    return joined;
  },

  byteLength(value, encoding) {
    if (typeof value === 'string') return sizeOfText(value, encoding && findCodec(encoding));
    if (ArrayBuffer.isView(value) || isMemory(value)) return value.byteLength;
    const expected = 'of type string or an instance of Buffer or ArrayBuffer';
    throw errors().invalidArgType('string', expected, value);
  },
});

function inspect(depth, options) {
  const shown = Math.min(this.length, exports.INSPECT_MAX_BYTES);
  const hidden = this.length - shown;
  const words = native.hex.toText(this, 0, shown).match(/../g) ?? [];
  if (hidden > 0) words.push(`... ${hidden} more byte${hidden > 1 ? 's' : ''}`);
  const properties = binding('inspect')
    .namedKeys(this)
    .filter((key) => Object.prototype.propertyIsEnumerable.call(this, key))
    .map((key) => `${String(key)}: ${require('util').inspect(this[key], options)}`);
  const parts = words.length > 0 ? [words.join(' '), ...properties] : properties;
  return `<${this.constructor.name} ${parts.join(', ')}>`;
}

Object.assign(
  Buffer.prototype,
  require('internal/buffer/methods'),
  require('internal/buffer/numbers'),
  { inspect, [Symbol.for('nodejs.util.inspect.custom')]: inspect },
);

for (const [alias, name] of Object.entries({ parent: 'buffer', offset: 'byteOffset' })) {
  Object.defineProperty(Buffer.prototype, alias, {
    get() {
      return ArrayBuffer.isView(this) ? this[name] : undefined;
    },
    enumerable: true,
  });
}

function requireMemory(input) {
  if ((ArrayBuffer.isView(input) ? input.buffer : input)?.detached) {
    throw errors().codedError(Error, 'ERR_INVALID_STATE', 'Cannot validate on a detached buffer');
  }
  if (typedArrayName.call(input) !== undefined || isMemory(input)) return input;
  throw errors().invalidArgType(
    'input',
    'an instance of ArrayBuffer, Buffer, or TypedArray',
    input,
  );
}

Object.assign(exports, {
  Buffer,
  isUtf8: (input) => native.isUtf8(requireMemory(input)),
  isAscii: (input) => native.isAscii(requireMemory(input)),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  INSPECT_MAX_BYTES: 50,
});
defineLazy(exports, 'SlowBuffer', () => {
  const message = 'SlowBuffer() is deprecated. Please use Buffer.allocUnsafeSlow()';
  return require('util').deprecate(
    function SlowBuffer(size) {
      return allocate(size);
    },
    message,
    'DEP0030',
  );
});
for (const name of ['Blob', 'File'])
  defineLazy(exports, name, () => require('internal/blob')[name]);
defineLazy(exports, 'transcode', () => require('internal/buffer/transcode').transcode);
defineLazy(exports, 'resolveObjectURL', () => require('internal/url/url').resolveObjectURL);
for (const name of ['atob', 'btoa']) {
  defineLazy(exports, name, () => require('internal/buffer/base64')[name]);
}
