// v8.serialize and the classes behind it. The bytes are those that Node reads and writes.
'use strict';

const { Buffer } = require('buffer');
const { typedArrayName } = require('internal/buffer/checks');
const { codedError } = require('internal/errors');

const native = binding('clone');
const { kindOf } = binding('inspect');

/** The default serializer writes a view as its place in this list, its size and its bytes. */
const VIEWS = `Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
  Float32Array Float64Array DataView Buffer BigInt64Array BigUint64Array Float16Array`.split(/\s+/);

const wrongType = (message) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);

function requireView(value, name) {
  if (!ArrayBuffer.isView(value)) throw wrongType(`${name} must be a TypedArray or a DataView`);
}

function requireMemory(value, ...kinds) {
  if (!kinds.includes(kindOf(value))) {
    throw wrongType(`arrayBuffer must be an ${kinds.join(' or ')}`);
  }
}

class Serializer {
  #writer = native.writer((message) => this._getDataCloneError(message));

  writeHeader() {
    native.writeHeader(this.#writer);
  }

  writeValue(value) {
    native.writeValue(this.#writer, value);
    return true;
  }

  releaseBuffer() {
    return Buffer.from(native.release(this.#writer));
  }

  transferArrayBuffer(id, arrayBuffer) {
    requireMemory(arrayBuffer, 'ArrayBuffer');
    native.writeTransferred(this.#writer, id >>> 0, arrayBuffer);
  }

  writeUint32(value) {
    native.writeHalves(this.#writer, 0, value);
  }

  writeUint64(hi, lo) {
    native.writeHalves(this.#writer, hi, lo);
  }

  writeDouble(value) {
    native.writeDouble(this.#writer, value);
  }

  writeRawBytes(source) {
    requireView(source, 'source');
    native.writeBytes(this.#writer, source);
  }

  _setTreatArrayBufferViewsAsHostObjects(flag) {
    native.writeViewsWith(this.#writer, flag ? (view) => this._writeHostObject(view) : null);
  }

  _writeHostObject(object) {
    throw this._getDataCloneError(`#<${object.constructor.name}> could not be cloned.`);
  }
}
Serializer.prototype._getDataCloneError = Error;

class Deserializer {
  #reader;

  constructor(buffer) {
    requireView(buffer, 'buffer');
    this.buffer = buffer;
    this.#reader = native.reader(buffer, () => {
      const object = this._readHostObject();
      if (Object(object) === object) return object;
      throw new TypeError('readHostObject must return an object');
    });
  }

  readHeader() {
    native.readHeader(this.#reader);
    return true;
  }

  getWireFormatVersion() {
    return native.version(this.#reader);
  }

  readValue() {
    return native.readValue(this.#reader);
  }

  transferArrayBuffer(id, arrayBuffer) {
    requireMemory(arrayBuffer, 'ArrayBuffer', 'SharedArrayBuffer');
    native.readTransferred(this.#reader, id >>> 0, arrayBuffer);
  }

  readUint32() {
    return native.readHalves(this.#reader)[1];
  }

  readUint64() {
    return native.readHalves(this.#reader);
  }

  readDouble() {
    return native.readDouble(this.#reader);
  }

  readRawBytes(length) {
    const offset = native.skip(this.#reader, length);
    return Buffer.from(this.buffer.buffer, this.buffer.byteOffset + offset, length);
  }

  _readHostObject() {
    throw new Error('Unable to deserialize cloned data.');
  }
}

class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  _writeHostObject(view) {
    const name = view.constructor === Buffer ? 'Buffer' : (typedArrayName.call(view) ?? 'DataView');
    this.writeUint32(VIEWS.indexOf(name));
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

class DefaultDeserializer extends Deserializer {
  _readHostObject() {
    const name = VIEWS[this.readUint32()];
    if (name === undefined) return super._readHostObject();
    const { buffer } = new Uint8Array(this.readRawBytes(this.readUint32()));
    return name === 'Buffer' ? Buffer.from(buffer) : new globalThis[name](buffer);
  }
}

function serialize(value) {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

function deserialize(buffer) {
  const deserializer = new DefaultDeserializer(buffer);
  deserializer.readHeader();
  return deserializer.readValue();
}

module.exports = {
  DefaultDeserializer,
  DefaultSerializer,
  Deserializer,
  Serializer,
  deserialize,
  serialize,
};
