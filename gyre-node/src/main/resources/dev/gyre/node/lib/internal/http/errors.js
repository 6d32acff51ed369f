// The errors that several parts of http share.
'use strict';

const { codedError } = require('internal/errors');

exports.headersSent = (verb) =>
  codedError(
    Error,
    'ERR_HTTP_HEADERS_SENT',
    `Cannot ${verb} headers after they are sent to the client`,
  );

exports.invalidToken = (label, text) =>
  codedError(
    TypeError,
    'ERR_INVALID_HTTP_TOKEN',
    `${label} must be a valid HTTP token ["${String(text)}"]`,
  );

exports.invalidChar = (place, name) =>
  codedError(
    TypeError,
    'ERR_INVALID_CHAR',
    `Invalid character in ${place}${name === undefined ? '' : ` ["${name}"]`}`,
  );
