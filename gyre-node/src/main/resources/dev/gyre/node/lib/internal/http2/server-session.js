// The session of a server.
'use strict';

const { Buffer } = require('buffer');
const { URL } = require('url');
const { invalidArgType, outOfRange } = require('internal/errors');
const { invalidChar } = require('internal/http/errors');
const { CODES, http2Error, protocolError } = require('internal/http2/errors');
const { flagsOf, received } = require('internal/http2/headers');
const { Link } = require('internal/http2/link');
const { ServerHttp2Stream } = require('internal/http2/server-stream');
const { ALTSVC, Http2Session, ORIGIN, liveLink } = require('internal/http2/session');
const { INNER } = require('internal/http2/socket-views');
const { validateString } = require('internal/validate');

const LARGEST_PAYLOAD = 16384;

class ServerLink extends Link {
  origins = new Set();
  #rejected = 0;

  onRequest(id, pairs, sensitive, isLast) {
    if (this.isFull) return this.#reject(id);
    this.#rejected = 0;
    const headers = received(pairs, sensitive);
    const stream = new ServerHttp2Stream(this, id, headers);
    stream[INNER].endAfterHeaders = isLast;
    if (isLast) stream[INNER].peerEnded();
    stream[INNER].publish('start', { headers });
    this.session.emit('stream', stream, headers, flagsOf(isLast), pairs);
  }

  #reject(id) {
    this.wire.call('reset', id, CODES.ENHANCE_YOUR_CALM);
    if (++this.#rejected <= this.options.maxSessionRejectedStreams) return;
    this.destroy(protocolError('The peer goes on opening streams that are refused'));
  }
}

/** The origin of a URL, of its text, or of any object that has one. */
function originOf(value, name) {
  const origin = typeof value === 'string' ? new URL(value).origin : value?.origin;
  if (typeof origin !== 'string') throw invalidArgType(name, 'of type string or URL', value);
  return origin;
}

function withLength(text) {
  const bytes = Buffer.from(`  ${text}`, 'latin1');
  bytes.writeUInt16BE(text.length & 0xffff);
  return bytes;
}

class ServerHttp2Session extends Http2Session {
  #server;

  constructor(options, socket, server) {
    super();
    this.#server = server;
    this[INNER] = new ServerLink(this, true, options, socket);
    this[INNER].start();
    if (options.origins) this.origin(...options.origins);
  }

  get server() {
    return this.#server;
  }

  altsvc(alt, originOrStream) {
    const link = liveLink(this);
    const isStream = typeof originOrStream === 'number';
    if (isStream && (originOrStream >>> 0 !== originOrStream || originOrStream === 0)) {
      throw outOfRange('originOrStream', `> 0 && < ${2 ** 32}`, originOrStream);
    }
    validateString(alt, 'alt');
    if (/[^\t\x20-\x5b\x5d-\x7e\x80-\xff]/.test(alt)) throw invalidChar('alt');
    const origin = isStream ? '' : originOf(originOrStream, 'originOrStream');
    if (!isStream && ['', 'null'].includes(origin)) throw http2Error('ALTSVC_INVALID_ORIGIN');
    const payload = Buffer.concat([withLength(origin), Buffer.from(alt, 'latin1')]);
    if (payload.length > LARGEST_PAYLOAD) throw http2Error('ALTSVC_LENGTH');
    link.send('extension', ALTSVC, isStream ? originOrStream : 0, payload);
  }

  origin(...values) {
    const link = liveLink(this);
    const origins = values.map((value) => originOf(value, 'origin'));
    if (origins.includes('null')) throw http2Error('INVALID_ORIGIN');
    const payload = Buffer.concat(origins.map(withLength));
    if (payload.length > LARGEST_PAYLOAD) throw http2Error('ORIGIN_LENGTH');
    if (origins.length > 0) link.send('extension', ORIGIN, 0, payload);
  }
}

module.exports = { ServerHttp2Session };
