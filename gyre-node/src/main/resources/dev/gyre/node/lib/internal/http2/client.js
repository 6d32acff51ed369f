// The session and the streams of a client.
'use strict';

const { Buffer } = require('buffer');
const { addAbortListener } = require('events');
const { invalidArgType } = require('internal/errors');
const { CODES, http2Error } = require('internal/http2/errors');
const { Flow } = require('internal/http2/flow');
const { OF_REQUESTS, Outgoing, flagsOf, received } = require('internal/http2/headers');
const { Link } = require('internal/http2/link');
const { ALTSVC, Http2Session, ORIGIN, liveLink } = require('internal/http2/session');
const { INNER } = require('internal/http2/socket-views');
const { Http2Stream } = require('internal/http2/stream');
const { validateBoolean, validateNumber, validateObject } = require('internal/validate');

const BODILESS = ['GET', 'HEAD', 'DELETE'];
const MISDIRECTED = 421;

/** A server could otherwise announce origins without end. */
const MOST_ORIGINS = 1024;

class ClientHttp2Stream extends Http2Stream {
  [Flow.HEAD](kind, headers, flags, pairs) {
    const flow = this[INNER];
    const status = headers[':status'];
    if (kind === 'interim') {
      this.emit('headers', headers, flags, pairs);
      if (status === 100) this.emit('continue');
      return;
    }
    if (status === MISDIRECTED) flow.link.origins.delete(flow.origin);
    const isPushed = flow.id % 2 === 0;
    flow.link.reserved.delete(flow);
    flow.publish('finish', { headers, flags });
    this.emit(isPushed ? 'push' : 'response', headers, flags, pairs);
  }
}

class ClientLink extends Link {
  origins = new Set();
  /** Pushed streams whose response has not begun. */
  reserved = new Set();
  /** Requests wait here, each with the function that sends it, while the server takes no more. */
  waiting = new Map();
  #active = new Set();

  submit(flow, send) {
    const { stream } = flow;
    if (flow.isClosed && (flow.isAborted || flow.rstCode !== CODES.NO_ERROR)) return;
    if (this.isClosed) return stream.destroy(http2Error('GOAWAY_SESSION'));
    const id = this.takeId();
    if (id === undefined) return stream.destroy(http2Error('OUT_OF_STREAMS'));
    flow.number(id);
    this.waiting.set(flow, send);
    this.capacityChanged();
    stream.emit('ready');
  }

  capacityChanged() {
    const limit = this.remote?.maxConcurrentStreams ?? this.options.peerMaxConcurrentStreams;
    for (const [flow, send] of this.waiting) {
      if (this.#active.size >= limit || this.isDestroyed) return;
      this.waiting.delete(flow);
      this.#active.add(flow);
      send();
    }
  }

  released(flow) {
    this.waiting.delete(flow);
    this.reserved.delete(flow);
    if (this.#active.delete(flow)) this.capacityChanged();
  }

  onGoaway(code, ...rest) {
    const unsent = [...this.waiting.keys()];
    this.waiting.clear();
    super.onGoaway(code, ...rest);
    for (const { stream } of unsent) stream.close(CODES.REFUSED_STREAM);
  }

  onPromised(id, pairs, sensitive) {
    if (this.isFull || this.reserved.size >= this.options.maxReservedRemoteStreams) {
      return this.wire.call('reset', id, CODES.CANCEL);
    }
    const stream = new ClientHttp2Stream(this).end();
    const headers = received(pairs, sensitive);
    const flow = Object.assign(stream[INNER], { hasEnded: true });
    flow.number(id);
    flow.open();
    this.reserved.add(flow);
    flow.publish('created', { headers });
    flow.publish('start', { headers });
    this.session.emit('stream', stream, headers, flagsOf(false), pairs);
  }

  onExtension(type, id, payload) {
    const texts = [];
    let rest = Buffer.from(payload);
    while (rest.length >= 2 && (type === ORIGIN || texts.length === 0)) {
      const end = 2 + rest.readUInt16BE(0);
      texts.push(rest.latin1Slice(2, Math.min(end, rest.length)));
      rest = rest.subarray(end);
    }
    if (type === ALTSVC && texts.length > 0 && (id === 0 || this.flows.has(id))) {
      this.session.emit('altsvc', rest.latin1Slice(), texts[0], id);
    } else if (type === ORIGIN && id === 0 && this.encrypted) {
      for (const origin of texts) if (this.origins.size < MOST_ORIGINS) this.origins.add(origin);
      this.session.emit('origin', texts);
    }
  }
}

/** Adds the pseudo-headers that the program has left out, and returns the method. */
function complete(headers, { scheme, authority }) {
  const method = headers.fill(':method', 'GET');
  const hasHost = (headers.get(':authority') ?? headers.get('host')) !== undefined;
  if (method === 'CONNECT' && headers.get(':protocol') === undefined) {
    if (headers.get(':authority') === undefined) throw http2Error('CONNECT_AUTHORITY');
    if (headers.get(':scheme') !== undefined) throw http2Error('CONNECT_SCHEME');
    if (headers.get(':path') !== undefined) throw http2Error('CONNECT_PATH');
    return method;
  }
  if (!hasHost) headers.fill(':authority', authority);
  headers.fill(':scheme', scheme);
  headers.fill(':path', '/');
  return method;
}

function checkOptions(options) {
  validateObject(options, 'options');
  for (const name of ['endStream', 'exclusive', 'silent']) {
    if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
  }
  if (options.parent !== undefined) validateNumber(options.parent, 'options.parent');
  if (options.signal !== undefined && options.signal?.aborted === undefined) {
    throw invalidArgType('options.signal', 'an instance of AbortSignal', options.signal);
  }
}

function abortWith(signal, stream) {
  const { AbortError } = require('internal/abort');
  const abort = () => stream.destroy(new AbortError(undefined, { cause: signal.reason }));
  if (signal.aborted) return abort();
  const listening = addAbortListener(signal, abort);
  stream.once('close', () => listening[Symbol.dispose]());
}

class ClientHttp2Session extends Http2Session {
  #target;

  /** `target` has the `scheme` and the `authority` of requests that name none. */
  constructor(options, socket, target) {
    super();
    this.#target = target;
    this[INNER] = new ClientLink(this, false, options, socket);
    this[INNER].origins.add(`https://${target.authority}`.replace(/:443$/, ''));
    this[INNER].start();
  }

  request(given, options = {}) {
    const link = liveLink(this);
    if (this.closed) throw http2Error('GOAWAY_SESSION');
    const headers = new Outgoing(given);
    const method = complete(headers, this.#target);
    checkOptions(options);
    const block = headers.toBlock(OF_REQUESTS);
    const { endStream = BODILESS.includes(method), waitForTrailers, signal } = options;
    const stream = new ClientHttp2Stream(link, options);
    const flow = Object.assign(stream[INNER], {
      sentHeaders: headers,
      hasSentHead: true,
      hasEnded: endStream,
      isHeadRequest: method === 'HEAD',
      origin: `${headers.get(':scheme')}://${headers.get(':authority') ?? headers.get('host')}`,
      trailers: waitForTrailers && !endStream ? 'wanted' : undefined,
    });
    link.touch();
    link.unnumbered.add(flow);
    stream.cork();
    if (endStream) stream.end();
    if (flow.channels.created.hasSubscribers)
      flow.publish('created', { headers: stream.sentHeaders });
    const send = () => {
      if (!flow.sendBlock('request', block, endStream)) return;
      if (flow.channels.start.hasSubscribers)
        flow.publish('start', { headers: stream.sentHeaders });
      flow.open();
      stream.uncork();
    };
    if (signal) abortWith(signal, stream);
    link.whenReady(() => link.submit(flow, send));
    return stream;
  }
}

module.exports = { ClientHttp2Session };
