// A part of a Blob that stays in its file, and can be read only while that file is unchanged.
'use strict';

const { Buffer } = require('buffer');
const fs = require('fs');
const DOMException = require('internal/dom-exception');

const CHUNK = 64 * 1024;

const unreadable = (cause) =>
  new DOMException('The blob could not be read', {
    name: 'NotReadableError',
    ...(cause && { cause }),
  });

class FileRange {
  #file;
  #start;

  constructor(file, start, length) {
    this.#file = file;
    this.#start = start;
    this.length = length;
  }

  subarray(start, end) {
    return new FileRange(this.#file, this.#start + start, end - start);
  }

  async *[Symbol.asyncIterator]() {
    let handle;
    try {
      handle = await fs.promises.open(this.#file.path);
      let done = 0;
      do {
        const chunk = Buffer.allocUnsafe(Math.min(CHUNK, this.length - done));
        const { bytesRead } = await handle.read(chunk, 0, chunk.length, this.#start + done);
        // After the read, so that no byte of a changed file is given out.
        this.#requireSame(await handle.stat({ bigint: true }), bytesRead === chunk.length);
        done += bytesRead;
        yield chunk;
      } while (done < this.length);
    } catch (error) {
      throw error instanceof DOMException ? error : unreadable(error);
    } finally {
      await handle?.close();
    }
  }

  readSync() {
    const bytes = Buffer.allocUnsafe(this.length);
    const fd = fs.openSync(this.#file.path);
    try {
      const count = fs.readSync(fd, bytes, 0, bytes.length, this.#start);
      this.#requireSame(fs.fstatSync(fd, { bigint: true }), count === bytes.length);
      return bytes;
    } finally {
      fs.closeSync(fd);
    }
  }

  #requireSame({ size, mtimeNs }, isWhole) {
    if (!isWhole || size !== this.#file.size || mtimeNs !== this.#file.mtimeNs) throw unreadable();
  }
}

exports.wholeFile = function wholeFile(path) {
  const { size, mtimeNs } = fs.statSync(path, { bigint: true });
  // The blob outlives a change of the working directory.
  const real = fs.realpathSync(path, 'buffer');
  return new FileRange({ path: real, size, mtimeNs }, 0, Number(size));
};
