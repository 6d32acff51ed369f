// http2.constants: the numbers of RFC 9113, and the names of fields, methods and statuses.
'use strict';

const { METHODS, STATUS_CODES } = require('http');
const { CODE_NAMES } = require('internal/http2/errors');

const FIELDS = `:authority :method :path :protocol :scheme :status accept accept-charset
  accept-encoding accept-language accept-ranges access-control-allow-credentials
  access-control-allow-headers access-control-allow-methods access-control-allow-origin
  access-control-expose-headers access-control-max-age access-control-request-headers
  access-control-request-method age allow alt-svc authorization cache-control connection
  content-disposition content-encoding content-language content-length content-location content-md5
  content-range content-security-policy content-type cookie date dnt early-data etag expect
  expect-ct expires forwarded from host http2-settings if-match if-modified-since if-none-match
  if-range if-unmodified-since keep-alive last-modified link location max-forwards origin prefer
  priority proxy-authenticate proxy-authorization proxy-connection purpose range referer refresh
  retry-after server set-cookie strict-transport-security te timing-allow-origin tk trailer
  transfer-encoding upgrade upgrade-insecure-requests user-agent vary via warning www-authenticate
  x-content-type-options x-forwarded-for x-frame-options x-xss-protection`;

/** The identifier and the default of each setting. */
const SETTINGS = {
  HEADER_TABLE_SIZE: [1, 4096],
  ENABLE_PUSH: [2, 1],
  MAX_CONCURRENT_STREAMS: [3, 2 ** 32 - 1],
  INITIAL_WINDOW_SIZE: [4, 65535],
  MAX_FRAME_SIZE: [5, 16384],
  MAX_HEADER_LIST_SIZE: [6, 65535],
  ENABLE_CONNECT_PROTOCOL: [8, 0],
};
const FLAGS = { NONE: 0, END_STREAM: 1, ACK: 1, END_HEADERS: 4, PADDED: 8, PRIORITY: 32 };

const STATES = `IDLE OPEN RESERVED_LOCAL RESERVED_REMOTE HALF_CLOSED_LOCAL HALF_CLOSED_REMOTE CLOSED`;
const PADDINGS = { NONE: 0, ALIGNED: 1, CALLBACK: 1, MAX: 2 };

const words = (text) => text.split(/\s+/);

function define(prefix, name, value) {
  const plain = name.replace(/^:|^I'm a /, '');
  exports[prefix + plain.toUpperCase().replace(/\W/g, '_')] = value;
}

for (const name of words(FIELDS)) define('HTTP2_HEADER_', name, name);
for (const name of METHODS) define('HTTP2_METHOD_', name, name);
for (const [code, name] of Object.entries(STATUS_CODES)) define('HTTP_STATUS_', name, Number(code));
for (const [code, name] of CODE_NAMES.entries()) define('NGHTTP2_', name, code);
for (const [name, bit] of Object.entries(FLAGS)) define('NGHTTP2_FLAG_', name, bit);
for (const [name, [id, initial]] of Object.entries(SETTINGS)) {
  define('NGHTTP2_SETTINGS_', name, id);
  define('DEFAULT_SETTINGS_', name, initial);
}
for (const [at, name] of words(STATES).entries()) define('NGHTTP2_STREAM_STATE_', name, at + 1);
for (const [name, value] of Object.entries(PADDINGS)) define('PADDING_STRATEGY_', name, value);
Object.assign(exports, {
  MAX_INITIAL_WINDOW_SIZE: 2 ** 31 - 1,
  MAX_MAX_FRAME_SIZE: 2 ** 24 - 1,
  MIN_MAX_FRAME_SIZE: 2 ** 14,
  NGHTTP2_DEFAULT_WEIGHT: 16,
  NGHTTP2_ERR_FRAME_SIZE_ERROR: -522,
  NGHTTP2_SESSION_SERVER: 0,
  NGHTTP2_SESSION_CLIENT: 1,
});
