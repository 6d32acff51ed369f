// The life of a session: its socket, its streams, and how it ends. Http2Session is its public face.
'use strict';

const { Buffer } = require('buffer');
const { setImmediate } = require('timers');
const { codedError } = require('internal/errors');
const { CODES, http2Error, protocolError } = require('internal/http2/errors');
const { IdleTimer } = require('internal/http2/idle');
const settings = require('internal/http2/settings');
const { Wire } = require('internal/http2/wire');
const spans = require('internal/performance/spans');

const native = binding('http2');

const LAST_ID = 2 ** 31 - 1;
const NOTHING = Buffer.alloc(0);

/** About what a stream costs beyond its data, for maxSessionMemory. */
const STREAM_COST = 1024;

const boundSockets = new WeakSet();

class Link {
  wire;
  /** The flows that have a number, by it, and those that wait for the connection. */
  flows = new Map();
  unnumbered = new Set();
  /** The flows that have written since the last flush. */
  writers = new Set();
  queuedBytes = 0;
  pings = [];
  unacknowledged = [];
  local = settings.initialSettings();
  remote;
  isClosed = false;
  isDestroyed = false;
  /** The code with which either side has ended the session. */
  endCode;
  streamCount = 0;
  #whenReady = [];
  #invalidFrames = 0;
  #hasHeardGoaway = false;

  constructor(session, isServer, options, socket) {
    if (boundSockets.has(socket)) throw http2Error('SOCKET_BOUND');
    boundSockets.add(socket);
    Object.assign(this, { session, isServer, options, socket, nextId: isServer ? 2 : 1 });
    this.idle = new IdleTimer(session);
    this.endSpan = spans.begin?.('http2', 'Http2Session');
    const inTurn = (action) => (this.wire ? this.wire.inTurn(action) : action());
    socket.on('error', (error) => inTurn(() => this.#socketFailed(error)));
    socket.on('close', () => inTurn(() => this.#socketClosed()));
    socket.setNoDelay?.(true);
  }

  /** Apart from the constructor, since a connected socket makes use of the whole session at once. */
  start() {
    const { socket } = this;
    if (!socket.connecting && !socket.secureConnecting) return this.#begin();
    socket.once(socket.encrypted ? 'secureConnect' : 'connect', () => this.#begin());
  }

  #begin() {
    if (this.isDestroyed) return;
    const { options, socket, session, isServer } = this;
    const entries = settings.entriesOf(options.settings);
    const pairs = Math.min(Math.max(options.maxHeaderListPairs, isServer ? 4 : 1), LAST_ID);
    const isStrict = options.strictFieldWhitespaceValidation !== false;
    const endpoint = native.create(isServer, settings.pack(entries), pairs, isStrict);
    native.limitTable(endpoint, Math.min(options.maxDeflateDynamicTableSize, LAST_ID));
    this.unacknowledged.unshift({ entries });
    if (options.settings.customSettings)
      this.local.customSettings = options.settings.customSettings;
    this.encrypted = Boolean(socket.encrypted);
    this.alpnProtocol = this.encrypted ? socket.alpnProtocol : 'h2c';
    this.wire = new Wire(socket, endpoint, this);
    for (const action of this.#whenReady.splice(0)) action();
    process.nextTick(() => session.emit('connect', session, socket));
  }

  /** Calls the binding, as soon as there is a connection. */
  send(name, ...args) {
    this.whenReady(() => this.wire.call(name, ...args));
  }

  whenReady(action) {
    if (this.wire) action();
    else this.#whenReady.push(action);
  }

  /** Undefined once the numbers have run out. */
  takeId() {
    if (this.nextId > LAST_ID) return undefined;
    this.nextId += 2;
    return this.nextId - 2;
  }

  get isFull() {
    return this.queuedBytes + this.flows.size * STREAM_COST > this.options.maxSessionMemory * 1e6;
  }

  /** The peer may use a window from when it was announced. */
  get streamWindow() {
    const announced = this.unacknowledged.findLast(({ entries }) => entries.has(4));
    return announced?.entries.get(4) ?? this.local.initialWindowSize;
  }

  touch() {
    this.idle.touch();
  }

  beforeFlush() {
    for (const flow of this.writers) flow.endWithLastWrite();
    this.writers.clear();
  }

  hear(kind, ...args) {
    const handle = this[`on${kind[0].toUpperCase()}${kind.slice(1)}`];
    if (handle) handle.apply(this, args);
    else this.flows.get(args[0])?.hear(kind, ...args.slice(1));
  }

  onSettings(entries) {
    if (entries.length > Math.max(this.options.maxSettings, 1)) {
      return this.destroy(protocolError('A frame has too many settings'), CODES.ENHANCE_YOUR_CALM);
    }
    const keeps = (id) => this.options.remoteCustomSettings.includes(id);
    this.remote = settings.updated(this.remote ?? settings.initialSettings(), entries, keeps);
    this.capacityChanged();
    this.session.emit('remoteSettings', this.remote);
  }

  onAcknowledged() {
    const { entries, callback } = this.unacknowledged.shift();
    this.local = settings.updated(this.local, entries);
    callback?.(this.local);
    this.session.emit('localSettings', this.local);
  }

  onPing(payload) {
    this.session.emit('ping', Buffer.from(payload));
  }

  onPong(payload) {
    const answered = this.pings.shift();
    if (answered) answered(null, Buffer.from(payload));
    else this.destroy(protocolError('The peer answers a ping that was not sent'));
  }

  onGoaway(code, lastStream, detail) {
    this.#hasHeardGoaway = true;
    const data = detail.byteLength > 0 ? Buffer.from(detail) : undefined;
    this.session.emit('goaway', code, lastStream, data);
    if (code === CODES.NO_ERROR) return this.session.close();
    this.endCode ??= code;
    this.session.destroy(http2Error('SESSION_ERROR', code), CODES.NO_ERROR);
  }

  onViolation(code, reason) {
    this.destroy(protocolError(reason), code);
  }

  onInvalid() {
    if (++this.#invalidFrames <= this.options.maxSessionInvalidFrames) return;
    this.destroy(http2Error('TOO_MANY_INVALID_FRAMES'));
  }

  onExtension() {}

  /** A stream has closed, or the peer has changed how many it takes. */
  capacityChanged() {}

  forget(flow) {
    this.flows.delete(flow.id);
    this.unnumbered.delete(flow);
    this.writers.delete(flow);
    process.nextTick(() => this.#endIfDone());
  }

  close() {
    this.isClosed = true;
    this.send('goAway', CODES.NO_ERROR, LAST_ID, NOTHING);
    this.#endIfDone();
  }

  #endIfDone() {
    if (this.isClosed && this.flows.size + this.unnumbered.size === 0) this.session.destroy();
  }

  destroy(error, code = error ? CODES.INTERNAL_ERROR : CODES.NO_ERROR) {
    if (this.isDestroyed) return;
    this.isDestroyed = true;
    this.endCode ??= code;
    this.idle.stop();
    this.session.removeAllListeners('timeout');
    for (const { stream } of this.unnumbered) {
      const cancelled = http2Error('STREAM_CANCEL', error ? ` (caused by: ${error.message})` : '');
      stream.destroy(Object.assign(cancelled, error && { cause: error }));
    }
    for (const { stream } of this.flows.values()) stream.destroy(error);
    for (const answered of this.pings.splice(0)) {
      process.nextTick(answered, http2Error('PING_CANCEL'));
    }
    this.wire?.call('goAway', code, LAST_ID, NOTHING);
    this.wire?.finish();
    this.#leaveSocket(error);
  }

  /** After a graceful end the peer closes first, so that no reset discards what it has not read. */
  #leaveSocket(error) {
    const { session, socket, wire, streamCount } = this;
    const type = this.isServer ? 'server' : 'client';
    this.endSpan?.({
      type,
      streamCount,
      bytesRead: wire?.bytesRead ?? 0,
      bytesWritten: wire?.bytesWritten ?? 0,
    });
    this.socket = undefined;
    const announce = () => {
      if (error) session.emit('error', error);
      session.emit('close');
    };
    if (socket.destroyed) return process.nextTick(announce);
    socket.once('close', announce);
    if (!wire) return socket.destroy();
    socket.once('end', () => socket.writableFinished && socket.destroy());
    socket.end(() => {
      if (!this.isClosed || socket.readableEnded) setImmediate(() => socket.destroy());
    });
  }

  #socketFailed(error) {
    const isExpected = this.#hasHeardGoaway && ['ECONNRESET', 'EPIPE'].includes(error.code);
    this.session.destroy(isExpected ? undefined : error);
  }

  #socketClosed() {
    if (this.isDestroyed) return;
    for (const { stream } of [...this.flows.values(), ...this.unnumbered]) {
      stream.close(CODES.CANCEL);
    }
    this.isClosed = true;
    this.destroy(
      this.wire ? undefined : codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'),
    );
  }
}

module.exports = { LAST_ID, Link, NOTHING };
