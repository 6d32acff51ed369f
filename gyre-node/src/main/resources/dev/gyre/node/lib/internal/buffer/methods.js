// Buffer's methods for text, copying, comparing and searching.
'use strict';

const {
  errors,
  isBytes,
  outOfBounds,
  requireBytes,
  requireIndex,
} = require('internal/buffer/checks');
const { codecFor } = require('internal/buffer/codecs');

const native = binding('buffer');
const { fill: fillWithByte, set } = Uint8Array.prototype;

const clamp = (value, max) => Math.min(Math.max(Math.trunc(value) || 0, 0), max);

function part(bytes, start, end) {
  const from = Math.min(start, bytes.length);
  return new Uint8Array(bytes.buffer, bytes.byteOffset + from, Math.max(end - from, 0));
}

/** Copy coerces its positions, where the other methods insist on integers. */
function copyPosition(value, name) {
  const position = Math.floor(value) || 0;
  if (position < 0) throw errors().outOfRange(name, '>= 0', position);
  return position;
}

function patternOf(value, encoding) {
  if (typeof value !== 'string') {
    if (!ArrayBuffer.isView(value)) return Uint8Array.of(value);
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (encoding !== undefined && encoding !== null) {
    require('internal/validate').validateString(encoding, 'encoding');
  }
  const codec = codecFor(encoding || undefined);
  return value === '' ? Uint8Array.of(0) : new Uint8Array(codec.toBytes(value));
}

function repeat(pattern, target) {
  target.set(pattern.subarray(0, target.length));
  // Not by copyWithin, which the engine does an element at a time.
  for (let done = pattern.length; done < target.length; done *= 2) {
    target.set(target.subarray(0, Math.min(done, target.length - done)), done);
  }
}

function needleOf(value, encoding) {
  if (typeof value === 'number') return Uint8Array.of(value);
  if (typeof value === 'string') return codecFor(encoding).toBytes(value);
  if (isBytes(value)) return value;
  const expected = 'one of type number or string or an instance of Buffer or Uint8Array';
  throw errors().invalidArgType('value', expected, value);
}

function search(bytes, value, offset, encoding, direction) {
  if (typeof offset === 'string') return search(bytes, value, undefined, offset, direction);
  const needle = needleOf(value, encoding);
  let from = Math.trunc(offset);
  if (Number.isNaN(from)) from = direction > 0 ? 0 : bytes.length;
  if (from < 0) from += bytes.length;
  if (from < 0 && direction < 0 && needle.byteLength > 0) return -1;
  const isWide = typeof value !== 'number' && codecFor(encoding) === native.utf16le;
  if (isWide && needle.byteLength === 1) return -1;
  return native.find(bytes, needle, clamp(from, bytes.length), direction * (isWide ? 2 : 1));
}

const methods = {
  toString(encoding, start, end) {
    const from = clamp(start, this.length);
    const to = end === undefined ? this.length : clamp(end, this.length);
    return from < to ? codecFor(encoding).toText(this, from, to) : '';
  },

  write(text, offset, length, encoding) {
    if (typeof offset === 'string' && length === undefined) [offset, encoding] = [0, offset];
    else if (typeof length === 'string') [length, encoding] = [undefined, length];
    const start = offset === undefined ? 0 : requireIndex(offset, 'offset', this.length);
    const limit = length === undefined ? this.length : requireIndex(length, 'length', this.length);
    const codec = codecFor(encoding || undefined);
    if (typeof text !== 'string') {
      throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    }
    return codec.write(this, start, Math.min(start + limit, this.length), text);
  },

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },

  slice(start, end) {
    return this.subarray(start, end);
  },

  copy(target, targetStart, sourceStart, sourceEnd = this.length) {
    requireBytes(target, 'target');
    const at = copyPosition(targetStart, 'targetStart');
    const from = Math.floor(sourceStart) || 0;
    if (from < 0 || from > this.length) {
      throw errors().outOfRange('sourceStart', `>= 0 && <= ${this.length}`, from);
    }
    const to = Math.min(copyPosition(sourceEnd, 'sourceEnd'), this.length);
    const count = Math.min(to - from, target.length - at);
    if (count <= 0) return 0;
    set.call(target, part(this, from, from + count), at);
    return count;
  },

  fill(value, offset, end, encoding) {
    if (typeof value === 'string') {
      if (typeof offset === 'string') [offset, end, encoding] = [0, undefined, offset];
      else if (typeof end === 'string') [end, encoding] = [undefined, end];
    }
    const pattern = patternOf(value, encoding);
    const from = offset === undefined ? 0 : requireIndex(offset, 'offset');
    const to = end === undefined ? this.length : requireIndex(end, 'end', this.length);
    if (from >= to) return this;
    if (pattern.length === 0) throw errors().invalidArgValue('value', value);
    // Until it is compiled, the engine's own fill takes a call for each byte.
    if (pattern.length === 1 && to - from <= 64) fillWithByte.call(this, pattern[0], from, to);
    else repeat(pattern, part(this, from, to));
    return this;
  },

  equals(other) {
    return native.compare(this, requireBytes(other, 'otherBuffer')) === 0;
  },

  compare(target, targetStart = 0, targetEnd, sourceStart = 0, sourceEnd = this.length) {
    const { length } = requireBytes(target, 'target');
    const theirs = part(
      target,
      requireIndex(targetStart, 'targetStart'),
      targetEnd === undefined ? length : requireIndex(targetEnd, 'targetEnd', length),
    );
    const ours = part(
      this,
      requireIndex(sourceStart, 'sourceStart'),
      requireIndex(sourceEnd, 'sourceEnd', this.length),
    );
    return native.compare(ours, theirs);
  },

  indexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, 1);
  },

  lastIndexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, -1);
  },

  includes(value, offset, encoding) {
    return search(this, value, offset, encoding, 1) >= 0;
  },
};
methods.toLocaleString = methods.toString;

// Node does not document these, but packages call them for speed.
for (const name of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  const { toText, write } = codecFor(name);
  methods[`${name}Slice`] = function slice(start = 0, end = this.length) {
    return toText(this, start, Math.max(start, end));
  };
  methods[`${name}Write`] = function writeText(text, offset = 0, length = this.length) {
    if (offset < 0 || offset > this.length) throw outOfBounds('offset');
    return write(this, offset, Math.min(offset + length, this.length), text);
  };
}

module.exports = methods;
