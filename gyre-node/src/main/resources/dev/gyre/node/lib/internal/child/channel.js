// A channel between a parent and its child: messages in order, some of them with a socket.
'use strict';

const framings = require('internal/child/framing');
const { StreamHandle } = require('internal/net/handle');

const native = binding('ipc');
const parcels = () => require('internal/child/parcels');

/** With this many bytes unsent, `send` asks its caller to wait. */
const HIGH_WATER_MARK = 128 * 1024;

/** How often a socket is sent to a process that has no descriptor to spare. */
const MOST_SENDS = 4;

class Channel {
  #handle;
  #framing;
  #listeners;
  /** The letter whose socket the peer has yet to acknowledge. Only one travels at a time. */
  #travelling;
  /** Letters behind one with a socket, which itself waits for its turn. */
  #waiting = [];
  #referenced = true;
  #closing = false;
  #closed = false;

  /** `listeners` has onMessage(message, socket), onError(error), onEnd() and onClosed(). */
  constructor(stream, serialization, listeners) {
    this.#handle = new StreamHandle(stream, false);
    this.#framing = framings[serialization];
    this.#listeners = listeners;
    const read = this.#framing.reader();
    // A peer that leaves with our messages unread resets the connection, which is an end too.
    const onEnd = () => this.#peerEnded();
    const onData = (chunk) => read(chunk).forEach((frame) => this.#received(frame));
    this.#handle.start({ onData, onEnd, onError: onEnd });
    this.#handle.resume();
  }

  /** `parcel` is of internal/child/parcels. `done(error)` is never called at once. */
  send(message, parcel, done) {
    const encode = () => this.#framing.encode(parcel ? { ...parcel.label, msg: message } : message);
    // First, so that a message that cannot be sent leaves its socket as it was.
    let bytes = encode();
    const unread = parcel?.depart();
    if (unread?.length > 0) {
      parcel.label.unread = unread.toString('base64');
      bytes = encode();
    }
    this.#waiting.push({ bytes, parcel, done, sends: 0 });
    this.#flush();
    return this.#waiting.length <= 1 && this.#handle.unsent() < HIGH_WATER_MARK;
  }

  /** Closes once all that was sent has left. */
  close() {
    this.#closing = true;
    this.#flush();
  }

  setReading(reading) {
    if (reading) this.#handle.resume();
    else this.#handle.pause();
  }

  setReferenced(referenced) {
    this.#referenced = referenced;
    if (referenced || this.#travelling) this.#handle.ref();
    else this.#handle.unref();
  }

  #flush() {
    while (this.#waiting.length > 0 && !(this.#travelling && this.#waiting[0].parcel)) {
      this.#transmit(this.#waiting.shift());
    }
    if (this.#closing && !this.#travelling) {
      this.#closing = false;
      this.#handle.end(() => this.#shut());
    }
  }

  #transmit(letter) {
    const { bytes, parcel, done } = letter;
    const written = (error) => letter.sends <= 1 && process.nextTick(done, error);
    letter.sends++;
    if (parcel) {
      try {
        native.enclose(this.#handle.stream, parcel.socket);
      } catch (error) {
        parcel.release();
        return written(require('internal/net/addresses').socketError(error));
      }
      this.#setTravelling(letter);
    }
    if (this.#handle.write(bytes, written)) written();
  }

  #setTravelling(letter) {
    this.#travelling = letter;
    this.setReferenced(this.#referenced);
  }

  #received(frame) {
    const message = this.#framing.decode(frame);
    const command = message?.cmd;
    if (command === 'NODE_HANDLE') this.#unpack(message);
    else if (command === 'NODE_HANDLE_ACK') this.#answered(true, message.tookUnread);
    else if (command === 'NODE_HANDLE_NACK') this.#answered(false);
    else this.#listeners.onMessage(message);
  }

  #unpack(label) {
    const enclosed = native.takeEnclosed(this.#handle.stream);
    const answer = { cmd: enclosed ? 'NODE_HANDLE_ACK' : 'NODE_HANDLE_NACK' };
    if (label.unread) answer.tookUnread = true;
    // Ahead of what waits, or two processes that send each other sockets would wait for ever.
    if (!this.#handle.isEnded) this.#handle.write(this.#framing.encode(answer), () => {});
    if (enclosed) this.#listeners.onMessage(label.msg, { label, enclosed });
  }

  #answered(arrived, tookUnread) {
    const letter = this.#travelling;
    if (!letter) return;
    this.#setTravelling(undefined);
    if (!arrived && letter.sends < MOST_SENDS) {
      this.#waiting.unshift(letter);
    } else {
      letter.parcel.release();
      if (!arrived) parcels().warnOfLoss();
      else if (letter.parcel.label.unread && !tookUnread) this.#listeners.onError(unreadError());
    }
    this.#flush();
  }

  #peerEnded() {
    this.#listeners.onEnd();
    this.#shut();
  }

  #shut() {
    if (this.#closed) return;
    this.#closed = true;
    this.#closing = false;
    this.#handle.close();
    this.#travelling?.parcel.release();
    for (const { parcel, done } of this.#waiting.splice(0)) {
      parcel?.release();
      process.nextTick(done, closedError());
    }
    this.#listeners.onClosed();
  }
}

const closedError = () =>
  require('internal/errors').codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed');

const unreadError = () =>
  require('internal/errors').unsupported(
    'sending a partly read socket to a process that is not Gyre',
  );

module.exports = { Channel, closedError };
