// Blob and File, in memory.
'use strict';

const { isMemory } = require('internal/buffer/checks');
const { Buffer } = require('buffer');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const {
  INSPECT,
  defineInterface,
  requireArguments,
  showFields,
  usvString,
} = require('internal/webidl');

const CLONE = Symbol.for('gyre.clone');
const STREAM_CHUNK = 64 * 1024;

function typeOf(value) {
  const type = `${value}`;
  return /^[ -~]*$/.test(type) ? type.toLowerCase() : '';
}

class Blob {
  #bytes;
  #type;

  static {
    /** Not copied. Undefined for a package's own kind of blob. */
    exports.bytesOf = (blob) => (#bytes in blob ? blob.#bytes : undefined);
  }

  constructor(sources = [], options = undefined) {
    if (typeof sources !== 'object' || typeof sources?.[Symbol.iterator] !== 'function') {
      throw invalidArgType('sources', 'a sequence', sources);
    }
    if (options !== undefined && options !== null && Object(options) !== options) {
      throw invalidArgType('options', 'a dictionary', options);
    }
    const { endings = 'transparent', type = '' } = options ?? {};
    if (!['transparent', 'native'].includes(`${endings}`))
      throw invalidArgValue('options.endings', endings);
    const pieces = Array.from(sources, (source) => {
      if (Object(source) === source && #bytes in source) return source.#bytes;
      if (isMemory(source)) return new Uint8Array(source);
      if (ArrayBuffer.isView(source))
        return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
      return Buffer.from(endings === 'native' ? `${source}`.replace(/\r\n?/g, '\n') : `${source}`);
    });
    this.#bytes = Buffer.concat(pieces);
    this.#type = typeOf(type);
  }

  get size() {
    return this.#bytes.length;
  }

  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.size, type = '') {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  async bytes() {
    return new Uint8Array(this.#bytes);
  }

  async arrayBuffer() {
    return new Uint8Array(this.#bytes).buffer;
  }

  async text() {
    return new (require('internal/encoding').TextDecoder)().decode(this.#bytes);
  }

  stream() {
    let rest = this.#bytes;
    return new (require('stream/web').ReadableStream)({
      type: 'bytes',
      pull(controller) {
        if (rest.length > 0) {
          controller.enqueue(new Uint8Array(rest.subarray(0, STREAM_CHUNK)));
          rest = rest.subarray(STREAM_CHUNK);
        } else {
          controller.close();
          controller.byobRequest?.respond(0);
        }
      },
    });
  }

  [CLONE]() {
    return ['Blob', this.#bytes, this.#type];
  }

  [INSPECT](depth, options) {
    return showFields(this, { size: this.size, type: this.type }, depth, options);
  }
}

class File extends Blob {
  #name;
  #lastModified;

  constructor(sources, name, options = undefined) {
    requireArguments(arguments, 'fileBits', 'fileName');
    super(sources, options);
    this.#name = usvString(name);
    const { lastModified = Date.now() } = options ?? {};
    this.#lastModified = +lastModified || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }

  [CLONE]() {
    const [, bytes, type] = super[CLONE]();
    return ['File', bytes, this.#name, { type, lastModified: this.#lastModified }];
  }

  [INSPECT](depth, options) {
    const { size, type, name, lastModified } = this;
    return showFields(this, { size, type, name, lastModified }, depth, options);
  }
}

exports.Blob = defineInterface(Blob);
exports.File = defineInterface(File);
