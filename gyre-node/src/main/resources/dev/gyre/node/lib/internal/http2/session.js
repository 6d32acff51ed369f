// What the sessions of clients and of servers have in common.
'use strict';

const { AsyncResource } = require('async_hooks');
const { Buffer } = require('buffer');
const EventEmitter = require('events');
const { invalidArgType, outOfRange } = require('internal/errors');
const { CODES, http2Error } = require('internal/http2/errors');
const { LAST_ID, NOTHING } = require('internal/http2/link');
const settings = require('internal/http2/settings');
const { INNER, socketOfSession } = require('internal/http2/socket-views');
const { validateFunction, validateInteger, validateNumber } = require('internal/validate');

const native = binding('http2');

const PING_SIZE = 8;
const DEFAULT_WINDOW = 65535;
const VIEW = 'an instance of Buffer, TypedArray, or DataView';

function liveLink(session) {
  if (session.destroyed) throw http2Error('INVALID_SESSION');
  return session[INNER];
}

/** A function that gives `callback` its arguments as `order` says, with the milliseconds since now. */
function timed(type, callback, order) {
  const resource = new AsyncResource(type, { requireManualDestroy: true });
  const began = performance.now();
  return (...args) => {
    resource.emitDestroy();
    resource.runInAsyncScope(callback, undefined, ...order(performance.now() - began, ...args));
  };
}

class Http2Session extends EventEmitter {
  #socketView;
  #window = DEFAULT_WINDOW;

  get type() {
    return this[INNER].isServer ? 0 : 1;
  }

  get socket() {
    if (this[INNER].socket === undefined) return undefined;
    return (this.#socketView ??= socketOfSession(this));
  }

  get connecting() {
    return this[INNER].wire === undefined;
  }

  get closed() {
    return this[INNER].isClosed;
  }

  get destroyed() {
    return this[INNER].isDestroyed;
  }

  get encrypted() {
    return this[INNER].encrypted;
  }

  get alpnProtocol() {
    return this[INNER].alpnProtocol;
  }

  get originSet() {
    return this.encrypted && !this.destroyed ? [...this[INNER].origins] : undefined;
  }

  get pendingSettingsAck() {
    return this[INNER].unacknowledged.length > 0;
  }

  get localSettings() {
    return this.connecting || this.destroyed ? {} : this[INNER].local;
  }

  get remoteSettings() {
    if (this.connecting || this.destroyed) return {};
    return this[INNER].remote ?? settings.initialSettings();
  }

  get state() {
    if (this.connecting || this.destroyed) return {};
    const { wire, nextId, writers } = this[INNER];
    const figures = native.state(wire.endpoint);
    return {
      effectiveLocalWindowSize: this.#window,
      effectiveRecvDataLength: Math.max(this.#window - figures.localWindowSize, 0),
      nextStreamID: nextId,
      outboundQueueSize: writers.size,
      ...figures,
    };
  }

  setNextStreamID(id) {
    const link = liveLink(this);
    validateNumber(id, 'id');
    if (id <= 0 || id >= 2 ** 32) throw outOfRange('id', `> 0 and <= ${2 ** 32 - 1}`, id);
    // A number that is used up or is the peer's has no effect in Node either.
    if (id > link.nextId && id % 2 === link.nextId % 2) link.nextId = id;
  }

  setLocalWindowSize(windowSize) {
    const link = liveLink(this);
    validateInteger(windowSize, 'windowSize', 0, LAST_ID);
    this.#window = windowSize;
    link.send('setWindow', windowSize);
  }

  ping(payload, callback) {
    const link = liveLink(this);
    if (typeof payload === 'function') [payload, callback] = [undefined, payload];
    if (payload && !ArrayBuffer.isView(payload)) throw invalidArgType('payload', VIEW, payload);
    if (payload && payload.byteLength !== PING_SIZE) throw http2Error('PING_LENGTH');
    validateFunction(callback, 'callback');
    const answered = timed('HTTP2PING', callback, (duration, error, echo) =>
      error ? [error] : [null, duration, echo],
    );
    if (this.connecting || this.closed || link.pings.length >= link.options.maxOutstandingPings) {
      process.nextTick(answered, http2Error('PING_CANCEL'));
      return false;
    }
    link.pings.push(answered);
    link.send('ping', payload || Buffer.alloc(PING_SIZE, link.pings.length));
    return true;
  }

  settings(values, callback) {
    const link = liveLink(this);
    const entries = settings.entriesOf(values);
    if (callback) validateFunction(callback, 'callback');
    if (link.unacknowledged.length >= link.options.maxOutstandingSettings) {
      return this.destroy(http2Error('MAX_PENDING_SETTINGS_ACK'));
    }
    link.unacknowledged.push({
      entries,
      callback: callback && timed('HTTP2SETTINGS', callback, (took, now) => [null, now, took]),
    });
    link.send('settings', settings.pack(entries));
  }

  goaway(code = CODES.NO_ERROR, lastStreamID = 0, opaqueData = NOTHING) {
    const link = liveLink(this);
    if (!ArrayBuffer.isView(opaqueData)) throw invalidArgType('opaqueData', VIEW, opaqueData);
    validateNumber(code, 'code');
    validateNumber(lastStreamID, 'lastStreamID');
    link.send('goAway', code, lastStreamID > 0 ? lastStreamID : LAST_ID, opaqueData);
  }

  close(callback) {
    if (this.closed || this.destroyed) return;
    if (typeof callback === 'function') this.once('close', callback);
    this[INNER].close();
  }

  destroy(error, code) {
    if (typeof error === 'number') {
      code = error;
      error = code === CODES.NO_ERROR ? undefined : http2Error('SESSION_ERROR', code);
    }
    this[INNER].destroy(error ?? undefined, code);
  }

  setTimeout(millis, callback) {
    this[INNER].idle.set(millis, callback);
    return this;
  }

  ref() {
    this[INNER].socket?.ref?.();
  }

  unref() {
    this[INNER].socket?.unref?.();
  }

  [EventEmitter.captureRejectionSymbol](error, event, stream) {
    (event === 'stream' ? stream : this).destroy(error);
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const { type, closed, destroyed, state, localSettings, remoteSettings } = this;
    const shown = { type, closed, destroyed, state, localSettings, remoteSettings };
    return depth < 0 ? this : `Http2Session ${inspect(shown, { ...options, depth })}`;
  }
}

/** The types of the frames of RFC 7838 and RFC 8336. */
const [ALTSVC, ORIGIN] = [10, 12];

module.exports = { ALTSVC, Http2Session, ORIGIN, liveLink };
