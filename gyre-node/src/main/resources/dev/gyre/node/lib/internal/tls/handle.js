// The handle of a TLSSocket: a session of the JDK's, whose records travel on another stream.
'use strict';

const { Buffer } = require('buffer');
const timers = require('timers');
const { codedError } = require('internal/errors');

const native = binding('tls');

/** A peer can ask for new keys without end, and never read the replies. */
const MOST_UNSENT_REPLIES = 256 * 1024;

const cancelled = () =>
  Object.assign(new Error('write ECANCELED'), { errno: -125, code: 'ECANCELED', syscall: 'write' });

class TlsHandle {
  session = native.session();
  secure = false;
  /** At a server: the client has ended the stream beneath as well as its records. */
  isHalfClosedByClient = false;
  #stream;
  #owner;
  #listeners;
  #stage = 'hello';
  #wanted = false;
  #ended = false;
  /** The write or end that waits for the handshake. */
  #held;
  #unsentReplies = 0;
  #halfCloseWait;

  /**
   * `owner` hears onHello (if it is a server), onWanted, onSecure, onRecords, onUnreadAlert,
   * onHangUp and onClose, and says whether it awaitsHalfClose.
   */
  constructor(stream, owner) {
    this.#stream = stream;
    this.#owner = owner;
  }

  /** Node's name for the stream beneath, which packages read. */
  get _parentWrap() {
    return this.#stream;
  }

  /** The socket that it was made for. A mock may have given it to another. */
  get socket() {
    return this.#owner.socket;
  }

  getALPNNegotiatedProtocol() {
    return this.socket.alpnProtocol || false;
  }

  start(listeners) {
    this.#listeners = listeners;
    // Whether this end stays open is for the TLSSocket to say.
    this.#stream.allowHalfOpen = true;
    this.#stream
      .on('data', (records) => this.#received(records))
      .on('end', () => {
        this.isHalfClosedByClient = this.#owner.onHello !== undefined;
        this.#end();
      })
      .on('error', listeners.onError)
      .on('close', () => this.#streamClosed())
      .resume();
  }

  /** `setUp` gives the session its engine. */
  begin(setUp) {
    if (this.#stage === 'closed') return;
    this.#stage = 'handshake';
    if (!this.#attempt(setUp).failed) this.#advance();
    if (!this.secure) this.#stream.resume();
  }

  pause() {
    this.#wanted = false;
    if (this.secure && !this.#ended && !this.#halfCloseWait) this.#stream.pause();
  }

  resume() {
    this.#wanted = true;
    if (this.secure) this.#stream.resume();
  }

  write(bytes, done) {
    this.#whenSecure(done, () => {
      try {
        native.encrypt(this.session, bytes);
      } catch (error) {
        return process.nextTick(done, error);
      }
      const records = native.takeOutput(this.session);
      if (records === undefined) process.nextTick(done);
      else this.#stream.write(Buffer.from(records), done);
    });
    return false;
  }

  end(done) {
    this.#whenSecure(done, () => {
      this.#attempt(native.closeOutput);
      if (!this.confirmEnd()) return done(cancelled());
      if (this.#halfCloseWait) this.#end();
      this.#stream.end(() => done());
    });
  }

  /** Returns false, and reports the error, if the input stopped for another reason than its end. */
  confirmEnd() {
    return !this.#attempt(native.confirmEnd).failed;
  }

  close(done) {
    this.#stage = 'closed';
    timers.clearTimeout(this.#halfCloseWait);
    const finish = () => {
      this.#release(cancelled());
      done?.();
    };
    // Not on the stream's 'close', which some streams never emit.
    this.#stream.destroy();
    binding('net').inClosePhase(finish);
  }

  reset() {
    throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
  }

  localAddress() {
    const address = this.#stream.address?.();
    return address?.address === undefined ? undefined : address;
  }

  remoteAddress() {
    const { remoteAddress: address, remoteFamily: family, remotePort: port } = this.#stream;
    return address === undefined ? undefined : { address, family, port };
  }

  setNoDelay(enable) {
    this.#stream.setNoDelay?.(enable);
  }

  setKeepAlive(enable, idle) {
    this.#stream.setKeepAlive?.(enable, idle);
  }

  setTypeOfService(value) {
    this.#stream.setTypeOfService?.(value);
  }

  ref() {
    this.#stream.ref?.();
  }

  unref() {
    this.#stream.unref?.();
  }

  #received(records) {
    if (this.#stage === 'closed' || this.#ended) return;
    if (this.#halfCloseWait) return this.#end();
    native.receive(this.session, records);
    if (this.#stage === 'handshake' || this.#stage === 'data') return this.#advance();
    const hello = this.#stage === 'hello' && this.#owner.onHello && native.hello(this.session);
    if (hello === undefined && this.#owner.onHello) return;
    // Until the program has chosen a context, nothing more is taken.
    this.#stream.pause();
    if (hello) {
      this.#stage = 'choosing';
      this.#owner.onHello(hello);
    }
  }

  #advance() {
    const wasSecure = this.secure;
    if (!wasSecure) {
      const { result: isOver, failed } = this.#attempt(native.shakeHands);
      if (!isOver) return !failed && native.input(this.session) === 'ENDED' && this.#end();
      this.secure = true;
      this.#stage = 'data';
      this.#owner.onSecure();
      if (this.#stage === 'closed') return;
      this.#release();
    }
    const { result: data, failed } = this.#attempt(native.decrypt);
    if (failed) return;
    if (wasSecure) this.#owner.onRecords();
    if (data.byteLength > 0) this.#listeners.onData(Buffer.from(data));
    const input = native.input(this.session);
    if (input === 'ENDED') this.#end();
    else if (input === 'FAILED') this.confirmEnd();
    else if (input === 'AT_UNREAD_ALERT') this.#reachAlert();
    // It reads ahead to the first data: a ticket left unread would turn a close into a reset.
    else if (data.byteLength > 0 && !this.#wanted) this.#stream.pause();
  }

  #reachAlert() {
    if (this.#stage === 'closed') return;
    this.#owner.onUnreadAlert();
    if (!this.#owner.awaitsHalfClose()) return this.#end();
    this.#halfCloseWait = timers.setTimeout(() => this.#end(), native.halfCloseMillis());
    this.#stream.resume();
  }

  /** Runs a step of the session, and sends what that replies, be it an alert. */
  #attempt(step) {
    let result, error;
    try {
      result = step(this.session);
    } catch (thrown) {
      error = thrown;
    }
    const reply = native.takeOutput(this.session);
    if (reply !== undefined && this.#stream.writable) {
      this.#unsentReplies += reply.byteLength;
      this.#stream.write(Buffer.from(reply), () => (this.#unsentReplies -= reply.byteLength));
    }
    if (this.#unsentReplies > MOST_UNSENT_REPLIES) {
      error ??= codedError(Error, 'ERR_TLS_SESSION_ATTACK', 'The peer reads none of its replies');
    }
    if (error) this.#listeners.onError(error);
    return { result, failed: error !== undefined };
  }

  #end() {
    if (this.#ended || this.#stage === 'closed') return;
    this.#ended = true;
    timers.clearTimeout(this.#halfCloseWait);
    this.#stream.resume();
    if (this.secure) this.#listeners.onEnd();
    else this.#owner.onHangUp();
  }

  /** After a proper end, the socket still holds data for its reader, and closes by itself. */
  #streamClosed() {
    if (this.#stage !== 'closed' && !(this.#ended && this.#stream.writableFinished)) {
      this.#owner.onClose();
    }
  }

  #whenSecure(done, proceed) {
    if (this.#stage === 'data') return proceed();
    this.#held = (error) => (error ? done(error) : proceed());
    this.#owner.onWanted();
  }

  #release(error) {
    const held = this.#held;
    this.#held = undefined;
    held?.(error);
  }
}

module.exports = { TlsHandle };
