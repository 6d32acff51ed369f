// The 'advanced' form of a message. It differs from v8.serialize in the mark before a host object.
'use strict';

const { DefaultDeserializer, DefaultSerializer } = require('v8');

const VIEW = 0;
const OTHER = 1;

class Writer extends DefaultSerializer {
  _writeHostObject(object) {
    const isView = ArrayBuffer.isView(object);
    this.writeUint32(isView ? VIEW : OTHER);
    if (isView) super._writeHostObject(object);
    else this.writeValue({ ...object });
  }
}

class Reader extends DefaultDeserializer {
  _readHostObject() {
    return this.readUint32() === VIEW ? super._readHostObject() : this.readValue();
  }
}

exports.serialize = function serialize(message) {
  const writer = new Writer();
  writer.writeHeader();
  writer.writeValue(message);
  return writer.releaseBuffer();
};

exports.deserialize = function deserialize(bytes) {
  const reader = new Reader(bytes);
  reader.readHeader();
  return reader.readValue();
};
