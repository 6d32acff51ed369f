// Buffer's methods that read and write numbers, generated from their sizes.
'use strict';

const { errors, outOfBounds } = require('internal/buffer/checks');

const MAX_SIZE = 6;

function refuse(value, name, min, max) {
  require('internal/validate').validateNumber(value, name);
  if (Math.floor(value) !== value) throw errors().outOfRange(name, 'an integer', value);
  if (max < 0) throw outOfBounds();
  throw errors().outOfRange(name, `>= ${min} and <= ${max}`, value);
}

function requireRoom(bytes, offset, size) {
  const last = bytes.length - size;
  if (!Number.isInteger(offset) || offset < 0 || offset > last) refuse(offset, 'offset', 0, last);
}

function requireSize(size) {
  if (!Number.isInteger(size) || size < 1 || size > MAX_SIZE) {
    refuse(size, 'byteLength', 1, MAX_SIZE);
  }
  return size;
}

function valueOutOfRange(value, size, isSigned) {
  const bits = size * 8 - (isSigned ? 1 : 0);
  const n = typeof value === 'bigint' ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const range =
    size > 4
      ? `>= ${isSigned ? `-(${power})` : `0${n}`} and < ${power}`
      : `>= ${isSigned ? -(2 ** bits) : 0} and <= ${2 ** bits - 1}`;
  return errors().outOfRange('value', range, value);
}

const SPANS = Array.from({ length: MAX_SIZE + 1 }, (_, size) => 256 ** size);

function readInteger(bytes, offset, size, isSigned, isLittle) {
  requireRoom(bytes, offset, size);
  let value = 0;
  for (let i = 0; i < size; i++)
    value = value * 256 + bytes[offset + (isLittle ? size - 1 - i : i)];
  return isSigned && value * 2 >= SPANS[size] ? value - SPANS[size] : value;
}

function writeInteger(bytes, value, offset, size, isSigned, isLittle) {
  const min = isSigned ? -SPANS[size] / 2 : 0;
  if (value < min || value > min + SPANS[size] - 1) throw valueOutOfRange(value, size, isSigned);
  requireRoom(bytes, offset, size);
  let rest = Math.trunc(value);
  for (let i = 0; i < size; i++) {
    bytes[offset + (isLittle ? i : size - 1 - i)] = rest;
    rest = Math.floor(rest / 256);
  }
  return offset + size;
}

function viewAt(bytes, offset, size) {
  requireRoom(bytes, offset, size);
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

const methods = {};

function define(type, read, write) {
  for (const spelling of [type, type.replace('UInt', 'Uint')]) {
    methods[`read${spelling}`] = read;
    methods[`write${spelling}`] = write;
  }
}

function defineFixed(type, size, isSigned, isLittle) {
  define(
    type,
    function read(offset = 0) {
      return readInteger(this, offset, size, isSigned, isLittle);
    },
    function write(value, offset = 0) {
      return writeInteger(this, +value, offset, size, isSigned, isLittle);
    },
  );
}

function defineVariable(type, isSigned, isLittle) {
  define(
    type,
    function read(offset, size) {
      return readInteger(this, offset, requireSize(size), isSigned, isLittle);
    },
    function write(value, offset, size) {
      return writeInteger(this, +value, offset, requireSize(size), isSigned, isLittle);
    },
  );
}

function defineViewed(type, viewType, size, isLittle, accept) {
  const get = DataView.prototype[`get${viewType}`];
  const set = DataView.prototype[`set${viewType}`];
  define(
    type,
    function read(offset = 0) {
      return get.call(viewAt(this, offset, size), 0, isLittle);
    },
    function write(value, offset = 0) {
      const accepted = accept(value);
      set.call(viewAt(this, offset, size), 0, accepted, isLittle);
      return offset + size;
    },
  );
}

const within64Bits = (isSigned) => (value) => {
  if (typeof value !== 'bigint') throw errors().invalidArgType('value', 'of type bigint', value);
  const wrapped = isSigned ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value);
  if (wrapped !== value) throw valueOutOfRange(value, 8, isSigned);
  return value;
};

defineFixed('Int8', 1, true, false);
defineFixed('UInt8', 1, false, false);
for (const order of ['BE', 'LE']) {
  const isLittle = order === 'LE';
  for (const type of ['Int', 'UInt']) {
    const isSigned = type === 'Int';
    defineFixed(`${type}16${order}`, 2, isSigned, isLittle);
    defineFixed(`${type}32${order}`, 4, isSigned, isLittle);
    defineVariable(`${type}${order}`, isSigned, isLittle);
  }
  defineViewed(`Float${order}`, 'Float32', 4, isLittle, Number);
  defineViewed(`Double${order}`, 'Float64', 8, isLittle, Number);
  defineViewed(`BigInt64${order}`, 'BigInt64', 8, isLittle, within64Bits(true));
  defineViewed(`BigUInt64${order}`, 'BigUint64', 8, isLittle, within64Bits(false));
}

for (const size of [2, 4, 8]) {
  methods[`swap${size * 8}`] = function swap() {
    if (this.length % size !== 0) {
      const message = `Buffer size must be a multiple of ${size * 8}-bits`;
      throw errors().codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', message);
    }
    for (let start = 0; start < this.length; start += size) {
      for (let low = start, high = start + size - 1; low < high; low++, high--) {
        const byte = this[low];
        this[low] = this[high];
        this[high] = byte;
      }
    }
    return this;
  };
}

module.exports = methods;
