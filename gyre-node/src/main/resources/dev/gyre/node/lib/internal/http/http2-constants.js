// http2.constants: the numbers of RFC 9113, and the names of fields, methods and statuses.
'use strict';

const { METHODS, STATUS_CODES } = require('http');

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

/** In the order of their codes, from 0. */
const ERRORS = `NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT
  STREAM_CLOSED FRAME_SIZE_ERROR REFUSED_STREAM CANCEL COMPRESSION_ERROR CONNECT_ERROR
  ENHANCE_YOUR_CALM INADEQUATE_SECURITY HTTP_1_1_REQUIRED`;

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

const words = (text) => text.split(/\s+/);

function define(prefix, name, value) {
  const plain = name.replace(/^:|^I'm a /, '');
  exports[prefix + plain.toUpperCase().replace(/\W/g, '_')] = value;
}

for (const name of words(FIELDS)) define('HTTP2_HEADER_', name, name);
for (const name of METHODS) define('HTTP2_METHOD_', name, name);
for (const [code, name] of Object.entries(STATUS_CODES)) define('HTTP_STATUS_', name, Number(code));
for (const [code, name] of words(ERRORS).entries()) define('NGHTTP2_', name, code);
for (const [name, bit] of Object.entries(FLAGS)) define('NGHTTP2_FLAG_', name, bit);
for (const [name, [id, initial]] of Object.entries(SETTINGS)) {
  define('NGHTTP2_SETTINGS_', name, id);
  define('DEFAULT_SETTINGS_', name, initial);
}
