// What the streams of clients and of servers have in common.
'use strict';

const { Buffer } = require('buffer');
const EventEmitter = require('events');
const { Duplex } = require('stream');
const { CODES, http2Error } = require('internal/http2/errors');
const { Flow } = require('internal/http2/flow');
const { OF_TRAILERS, Outgoing } = require('internal/http2/headers');
const { INNER } = require('internal/http2/socket-views');
const { validateFunction, validateInteger } = require('internal/validate');
const { warnOnce } = require('internal/warn-once');

const native = binding('http2');

const STATES = { idle: 1, open: 2, endedHere: 5, endedThere: 6, closed: 7 };

const bytesOf = (chunk, encoding) =>
  typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk;

function stateOf({ isOpen, isClosed, hasEnded, hasPeerEnded }) {
  if (isClosed || (hasEnded && hasPeerEnded)) return STATES.closed;
  if (!isOpen) return STATES.idle;
  if (hasEnded) return STATES.endedHere;
  return hasPeerEnded ? STATES.endedThere : STATES.open;
}

class Http2Stream extends Duplex {
  constructor(link, { highWaterMark } = {}) {
    super({ highWaterMark, allowHalfOpen: true, decodeStrings: false, autoDestroy: false });
    this[INNER] = new Flow(this, link);
  }

  get id() {
    return this[INNER].id;
  }

  get session() {
    return this[INNER].isDetached ? undefined : this[INNER].link.session;
  }

  get pending() {
    return this.id === undefined;
  }

  get closed() {
    return this[INNER].isClosed;
  }

  get aborted() {
    return this[INNER].isAborted;
  }

  get rstCode() {
    return this[INNER].rstCode;
  }

  get bufferSize() {
    return this.writableLength;
  }

  get endAfterHeaders() {
    return this[INNER].endAfterHeaders;
  }

  get headersSent() {
    return this[INNER].sentHeaders !== undefined;
  }

  get headRequest() {
    return this[INNER].isHeadRequest === true;
  }

  get sentHeaders() {
    return this[INNER].sentHeaders?.toObject();
  }

  get sentInfoHeaders() {
    return this[INNER].sentInfoHeaders;
  }

  get sentTrailers() {
    return this[INNER].sentTrailers;
  }

  get state() {
    const flow = this[INNER];
    if (this.pending || this.destroyed) return {};
    return {
      state: stateOf(flow),
      weight: 16,
      sumDependencyWeight: 0,
      localClose: Number(flow.hasEnded),
      remoteClose: Number(flow.hasPeerEnded),
      localWindowSize: native.windowOf(flow.link.wire.endpoint, flow.id),
    };
  }

  priority() {
    const message =
      'http2Stream.priority is longer supported after priority signalling was deprecated in RFC 9113';
    warnOnce(message, 'DeprecationWarning', 'DEP0194');
    if (this.destroyed) throw http2Error('INVALID_STREAM');
  }

  sendTrailers(headers) {
    const flow = this[INNER];
    flow.requireLive();
    if (flow.trailers === 'sent') throw http2Error('TRAILERS_ALREADY_SENT');
    if (flow.trailers !== 'asked') throw http2Error('TRAILERS_NOT_READY');
    const trailers = new Outgoing(headers);
    const block = trailers.toBlock(OF_TRAILERS);
    Object.assign(flow, { trailers: 'sent', hasEnded: true, sentTrailers: trailers.toObject() });
    if (flow.sendBlock('end', block)) flow.onTrailersSent?.();
  }

  close(code = CODES.NO_ERROR, callback = undefined) {
    validateInteger(code, 'code', 0, 2 ** 32 - 1);
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.closed) return;
    if (callback) this.once('close', callback);
    this[INNER].close(code);
  }

  setTimeout(millis, callback) {
    this[INNER].idle.set(millis, callback);
    return this;
  }

  _read() {
    this[INNER].wantMore();
  }

  _write(data, encoding, done) {
    this.#send(bytesOf(data, encoding), done, { writev: false, data, encoding });
  }

  _writev(entries, done) {
    const parts = entries.map(({ chunk, encoding }) => bytesOf(chunk, encoding));
    const data = entries.allBuffers ? parts : entries;
    this.#send(Buffer.concat(parts), done, { writev: true, data, encoding: '' });
  }

  #send(bytes, done, message) {
    const flow = this[INNER];
    if (!flow.link.isServer) flow.publish('bodyChunkSent', message);
    else if (!this.headersSent && !this.closed) this.respond();
    flow.write(bytes, done);
  }

  _final(done) {
    this[INNER].final(done);
  }

  _destroy(error, done) {
    const result = this[INNER].destroy(error ?? undefined);
    this[INNER].isDetached = true;
    done(result);
  }

  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const { id = '<pending>', closed, destroyed, state } = this;
    const { _readableState: readableState, _writableState: writableState } = this;
    const shown = { id, closed, destroyed, state, readableState, writableState };
    return depth < 0 ? this : `Http2Stream ${inspect(shown, { ...options, depth })}`;
  }
}

module.exports = { Http2Stream };
