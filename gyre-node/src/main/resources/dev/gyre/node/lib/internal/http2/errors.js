// The errors of http2, by their codes without ERR_HTTP2_. A % stands for a value.
'use strict';

const { codedError } = require('internal/errors');

/** In the order of their numbers, from 0. */
const CODE_NAMES = `NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT
  STREAM_CLOSED FRAME_SIZE_ERROR REFUSED_STREAM CANCEL COMPRESSION_ERROR CONNECT_ERROR
  ENHANCE_YOUR_CALM INADEQUATE_SECURITY HTTP_1_1_REQUIRED`.split(/\s+/);
const CODES = Object.fromEntries(CODE_NAMES.map((name, code) => [name, code]));

const PLAIN = {
  CONNECT_AUTHORITY: ':authority header is required for CONNECT requests',
  CONNECT_PATH: 'The :path header is forbidden for CONNECT requests',
  CONNECT_SCHEME: 'The :scheme header is forbidden for CONNECT requests',
  ERROR: '%',
  FRAME_ERROR: 'Error sending frame type % for stream % with code %',
  GOAWAY_SESSION: 'New streams cannot be created after receiving a GOAWAY',
  HEADERS_AFTER_RESPOND: 'Cannot specify additional headers after response initiated',
  HEADERS_SENT: 'Response has already been initiated.',
  INVALID_SESSION: 'The session has been destroyed',
  INVALID_STREAM: 'The stream has been destroyed',
  MAX_PENDING_SETTINGS_ACK: 'Maximum number of pending settings acknowledgements',
  NESTED_PUSH: 'A push stream cannot initiate another push stream.',
  NO_SOCKET_MANIPULATION:
    'HTTP/2 sockets should not be directly manipulated (e.g. read and written)',
  OUT_OF_STREAMS: 'No stream ID is available because maximum stream ID has been reached',
  PAYLOAD_FORBIDDEN: 'Responses with % status must not have a payload',
  PING_CANCEL: 'HTTP2 ping cancelled',
  PUSH_DISABLED: 'HTTP/2 client has disabled push streams',
  SEND_FILE: 'Directories cannot be sent',
  SEND_FILE_NOSEEK: 'Offset or length can only be specified for regular files',
  SESSION_ERROR: 'Session closed with error code %',
  SOCKET_BOUND: 'The socket is already bound to an Http2Session',
  SOCKET_UNBOUND: 'The socket has been disconnected from the Http2Session',
  STATUS_101: 'HTTP status code 101 (Switching Protocols) is forbidden in HTTP/2',
  STREAM_CANCEL: 'The pending stream has been canceled%',
  STREAM_ERROR: 'Stream closed with error code %',
  TOO_MANY_CUSTOM_SETTINGS: 'Number of custom settings exceeds MAX_ADDITIONAL_SETTINGS',
  TOO_MANY_INVALID_FRAMES: 'Too many invalid HTTP/2 frames',
  TRAILERS_ALREADY_SENT: 'Trailing headers have already been sent',
  TRAILERS_NOT_READY:
    'Trailing headers cannot be sent until after the wantTrailers event is emitted',
  UNSUPPORTED_PROTOCOL: 'protocol "%" is unsupported.',
};
const OF_TYPES = {
  ALTSVC_INVALID_ORIGIN: 'HTTP/2 ALTSVC frames require a valid origin',
  ALTSVC_LENGTH: 'HTTP/2 ALTSVC frames are limited to 16382 bytes',
  HEADER_SINGLE_VALUE: 'Header field "%" must only have a single value',
  INVALID_CONNECTION_HEADERS: 'HTTP/1 Connection specific headers are forbidden: "%"',
  INVALID_HEADER_VALUE: 'Invalid value "%" for header "%"',
  INVALID_ORIGIN: 'HTTP/2 ORIGIN frames require a valid origin',
  INVALID_PSEUDOHEADER: '"%" is an invalid pseudoheader or is used incorrectly',
  ORIGIN_LENGTH: 'HTTP/2 ORIGIN frames are limited to 16382 bytes',
  PSEUDOHEADER_NOT_ALLOWED: 'Cannot set HTTP/2 pseudo-headers',
};
const OF_RANGES = {
  INFO_STATUS_NOT_ALLOWED: 'Informational status codes cannot be used',
  INVALID_INFO_STATUS: 'Invalid informational status code: %',
  INVALID_PACKED_SETTINGS_LENGTH: 'Packed settings length must be a multiple of six',
  PING_LENGTH: 'HTTP2 ping payload must be 8 bytes',
  STATUS_INVALID: 'Invalid status code: %',
};

function http2Error(name, ...values) {
  const Type = name in OF_TYPES ? TypeError : name in OF_RANGES ? RangeError : Error;
  const pattern = PLAIN[name] ?? OF_TYPES[name] ?? OF_RANGES[name];
  const message = pattern.replaceAll('%', () => String(values.shift()));
  return codedError(Type, `ERR_HTTP2_${name}`, message, http2Error);
}

const streamError = (code) =>
  http2Error('STREAM_ERROR', code in CODE_NAMES ? `NGHTTP2_${CODE_NAMES[code]}` : code);

/** `reason` says what the peer did. The message and the number are those that Node gives. */
const protocolError = (reason) =>
  Object.assign(http2Error('ERROR', 'Protocol error'), { errno: -505, reason });

module.exports = { CODES, CODE_NAMES, http2Error, protocolError, streamError };
