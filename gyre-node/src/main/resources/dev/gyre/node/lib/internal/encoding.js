// TextEncoder and TextDecoder.
'use strict';

const { codedError, invalidArgType } = require('internal/errors');
const { isMemory, typedArrayName } = require('internal/buffer/checks');
const { validateObject, validateString } = require('internal/validate');
const { INSPECT, defineInterface, showFields } = require('internal/webidl');

const { utf8 } = binding('buffer');
const native = binding('util');

function optionsOf(options) {
  if (options !== null && typeof options !== 'function' && !Array.isArray(options)) {
    validateObject(options, 'options');
  }
  return options ?? {};
}

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(input = '') {
    return new Uint8Array(utf8.toBytes(`${input}`));
  }

  encodeInto(source, target) {
    validateString(source, 'src');
    if (typedArrayName.call(target) !== 'Uint8Array') {
      throw invalidArgType('dest', 'an instance of Uint8Array', target);
    }
    // No character takes less than a byte, so a longer text need not be encoded.
    const written = utf8.write(target, 0, target.length, source.slice(0, target.length + 1));
    return { read: utf8.toText(target, 0, written).length, written };
  }

  [INSPECT](depth, options) {
    return showFields(this, { encoding: this.encoding }, depth, options);
  }
}

class TextDecoder {
  #settings;
  #decoder;
  #isAtStart = true;

  constructor(label = 'utf-8', options = {}) {
    const { fatal, ignoreBOM } = optionsOf(options);
    const encoding = label === 'utf-8' ? label : native.encodingName(`${label}`);
    this.#settings = { encoding, fatal: Boolean(fatal), ignoreBOM: Boolean(ignoreBOM) };
    if (encoding === undefined) {
      const message = `The "${label}" encoding is not supported`;
      throw codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', message);
    }
    this.#decoder = native.createDecoder(encoding, this.#settings.fatal);
  }

  get encoding() {
    return this.#settings.encoding;
  }

  get fatal() {
    return this.#settings.fatal;
  }

  get ignoreBOM() {
    return this.#settings.ignoreBOM;
  }

  decode(input = new Uint8Array(0), options = {}) {
    const { encoding, ignoreBOM } = this.#settings;
    if (!ArrayBuffer.isView(input) && !isMemory(input)) {
      const kinds = 'an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView';
      throw invalidArgType('input', kinds, input);
    }
    const isLast = !optionsOf(options).stream;
    const text = native.decode(this.#decoder, input, isLast);
    const dropsMark = this.#isAtStart && !ignoreBOM && encoding.startsWith('utf-');
    this.#isAtStart = isLast || text === undefined || (this.#isAtStart && text === '');
    if (text === undefined) {
      const message = `The encoded data was not valid for encoding ${encoding}`;
      throw codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
    }
    return dropsMark && text.startsWith('\ufeff') ? text.slice(1) : text;
  }

  [INSPECT](depth, options) {
    return showFields(this, this.#settings, depth, options);
  }
}

exports.TextEncoder = defineInterface(TextEncoder);
exports.TextDecoder = defineInterface(TextDecoder);
