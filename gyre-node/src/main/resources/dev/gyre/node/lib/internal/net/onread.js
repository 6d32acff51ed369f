// The onread option: a socket's data goes into the program's own buffer, and not into the stream.
'use strict';

const { Buffer } = require('buffer');

class BufferReader {
  #socket;
  #options;
  #setReading;
  #buffer;
  #left = Buffer.alloc(0);
  #flowing = true;
  /** What to do when nothing is left, once the peer has ended. */
  #onEnd;

  static accepts(options) {
    const { buffer, callback } = options ?? {};
    const hasBuffer = buffer instanceof Uint8Array || typeof buffer === 'function';
    return hasBuffer && typeof callback === 'function';
  }

  /** `setReading(boolean)` starts and stops the socket's handle. */
  constructor(socket, options, setReading) {
    this.#socket = socket;
    this.#options = options;
    this.#setReading = setReading;
    this.#nextBuffer();
    for (const name of ['pause', 'resume', 'read']) {
      const inherited = socket[name];
      socket[name] = (...args) => {
        this.#flow(name !== 'pause');
        return inherited.apply(socket, args);
      };
    }
  }

  take(chunk) {
    this.#left = this.#left.length === 0 ? chunk : Buffer.concat([this.#left, chunk]);
    this.#deliver();
  }

  /** What did not fit the program's buffer, which Node would have left in the kernel. */
  takeLeft() {
    const left = this.#left;
    this.#left = Buffer.alloc(0);
    return left;
  }

  end(onEnd) {
    this.#onEnd = onEnd;
    this.#deliver();
  }

  #flow(flowing) {
    if (flowing && !this.#flowing) process.nextTick(() => this.#deliver());
    this.#flowing = flowing;
    if (!flowing) this.#setReading(false);
  }

  #deliver() {
    const socket = this.#socket;
    while (this.#left.length > 0 && this.#flowing && !socket.destroyed) {
      const buffer = this.#buffer;
      const count = this.#left.copy(buffer);
      if (count === 0) return socket.destroy(noRoom());
      this.#left = this.#left.subarray(count);
      socket.bytesRead += count;
      if (this.#options.callback.call(socket, count, buffer) === false) this.#flowing = false;
      this.#nextBuffer();
    }
    this.#setReading(this.#flowing);
    if (this.#left.length > 0) return;
    const onEnd = this.#onEnd;
    this.#onEnd = undefined;
    onEnd?.();
  }

  #nextBuffer() {
    const { buffer } = this.#options;
    const next = typeof buffer === 'function' ? buffer() : buffer;
    this.#buffer = next instanceof Uint8Array ? next : (this.#buffer ?? Buffer.alloc(0));
  }
}

const noRoom = () =>
  Object.assign(new Error('read ENOBUFS'), { errno: -105, code: 'ENOBUFS', syscall: 'read' });

module.exports = { BufferReader };
