// An open WebSocket connection: frames in and out, and the closing handshake.
'use strict';

const { Buffer } = require('buffer');
const timers = require('timers');

const native = binding('websocket');

const MAX_MESSAGE_SIZE = 128 * 1024 * 1024;
const CLOSE_MILLIS = 30_000;
const NO_CODE = 1005;
const ABNORMAL = 1006;

class Connection {
  #socket;
  #listener;
  #parser = native.parser(MAX_MESSAGE_SIZE);
  #closeTimer;
  #peerClose;
  #failure;
  /** Only the latest ping needs an answer, so a peer that does not read cannot pile them up. */
  #unansweredPing;

  /** `listener` has onMessage(text or ArrayBuffer), onClosing() and onClosed(status, error). */
  constructor(socket, listener) {
    this.#socket = socket;
    this.#listener = listener;
    socket.on('error', (error) => (this.#failure ??= error));
    socket.on('drain', () => this.#answerPing());
    socket.on('close', () => this.#closed());
    // Code that awaits 'open' must get its turn before the first message.
    timers.setImmediate(() => socket.on('data', (chunk) => this.#receive(chunk)));
  }

  send(bytes, isText, onSent) {
    this.#write(isText ? native.textFrame(bytes) : native.binaryFrame(bytes), onSent);
  }

  close(code = NO_CODE, reason = '') {
    if (this.#closeTimer !== undefined) return;
    this.#write(native.closeFrame(code, reason));
    this.#closeTimer = timers.setTimeout(() => this.#socket.destroy(), CLOSE_MILLIS).unref();
    this.#listener.onClosing();
  }

  #write(frame, onSent) {
    if (this.#socket.writable) this.#socket.write(Buffer.from(frame), onSent);
  }

  #receive(chunk) {
    for (const [kind, content, reason] of native.parse(this.#parser, chunk)) {
      if (kind === 'message') {
        this.#listener.onMessage(content);
      } else if (kind === 'ping') {
        this.#unansweredPing = content;
        if (!this.#socket.writableNeedDrain) this.#answerPing();
      } else if (kind === 'close') {
        this.#peerClose = { code: content, reason, wasClean: true };
        this.close(content);
      } else if (kind === 'violation') {
        this.#failure = new Error(reason);
        this.close(content);
        this.#socket.destroySoon();
      }
    }
  }

  #answerPing() {
    const ping = this.#unansweredPing;
    this.#unansweredPing = undefined;
    if (ping !== undefined && this.#closeTimer === undefined) this.#write(native.pongFrame(ping));
  }

  #closed() {
    timers.clearTimeout(this.#closeTimer);
    if (this.#peerClose) return this.#listener.onClosed(this.#peerClose);
    const failure = this.#failure ?? new Error('The connection ended without a close frame');
    this.#listener.onClosed({ code: ABNORMAL }, failure);
  }
}

module.exports = { ABNORMAL, Connection };
