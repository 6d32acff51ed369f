// Blob and File. Their parts are Buffers, or ranges of files from fs.openAsBlob.
'use strict';

const { isMemory } = require('internal/buffer/checks');
const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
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

const isInMemory = (part) => ArrayBuffer.isView(part);

/** Copies each run of parts that are in memory into one. */
function joined(parts) {
  const runs = [[]];
  for (const part of parts) {
    if (isInMemory(part)) runs.at(-1).push(part);
    else runs.push(part, []);
  }
  return runs.map((run) => (Array.isArray(run) ? Buffer.concat(run) : run));
}

async function* chunksOf(parts) {
  for (const part of parts) {
    if (!isInMemory(part)) yield* part;
    else {
      for (let at = 0; at < part.length; at += STREAM_CHUNK) {
        yield part.subarray(at, at + STREAM_CHUNK);
      }
    }
  }
}

function position(given, size) {
  const index = Math.trunc(given) || 0;
  return index < 0 ? Math.max(size + index, 0) : Math.min(index, size);
}

class Blob {
  #parts;
  #type;

  static {
    exports.isOwnBlob = (blob) => #parts in blob;
    /** Not copied. Undefined if some are in a file. */
    exports.bytesInMemory = (blob) => (blob.#parts.length === 1 ? blob.#parts[0] : undefined);
    exports.readSync = (blob) =>
      exports.bytesInMemory(blob) ??
      Buffer.concat(blob.#parts.map((part) => (isInMemory(part) ? part : part.readSync())));
    exports.chunksOf = (blob) => chunksOf(blob.#parts);
    exports.blobOf = (parts, type) => {
      const blob = new Blob([], { type });
      blob.#parts = joined(parts);
      return blob;
    };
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
      if (Object(source) === source && #parts in source) return source.#parts;
      if (isMemory(source)) return new Uint8Array(source);
      if (ArrayBuffer.isView(source))
        return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
      return Buffer.from(endings === 'native' ? `${source}`.replace(/\r\n?/g, '\n') : `${source}`);
    });
    this.#parts = joined(pieces.flat());
    this.#type = typeOf(type);
  }

  get size() {
    return this.#parts.reduce((size, part) => size + part.length, 0);
  }

  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.size, type = '') {
    const [from, to] = [start, end].map((index) => position(index, this.size));
    const kept = [];
    let offset = 0;
    for (const part of this.#parts) {
      const [first, last] = [Math.max(from - offset, 0), Math.min(to - offset, part.length)];
      if (first < last) kept.push(part.subarray(first, last));
      offset += part.length;
    }
    return exports.blobOf(kept, type);
  }

  async bytes() {
    return this.#read((bytes) => new Uint8Array(bytes));
  }

  async arrayBuffer() {
    return this.#read((bytes) => new Uint8Array(bytes).buffer);
  }

  async text() {
    return this.#read((bytes) => new (require('internal/encoding').TextDecoder)().decode(bytes));
  }

  #read(convert) {
    const bytes = exports.bytesInMemory(this);
    if (bytes !== undefined) return convert(bytes);
    return Array.fromAsync(chunksOf(this.#parts)).then((chunks) => convert(Buffer.concat(chunks)));
  }

  stream() {
    return require('internal/web-streams/from-chunks').byteStream(chunksOf(this.#parts));
  }

  [CLONE]() {
    const bytes = exports.bytesInMemory(this);
    if (bytes !== undefined) return ['Blob', bytes, this.#type];
    const message = 'Invalid state: File-backed Blobs are not cloneable';
    throw codedError(TypeError, 'ERR_INVALID_STATE', message);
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
