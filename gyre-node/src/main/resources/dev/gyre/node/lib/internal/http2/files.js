// A file as the body of a response.
'use strict';

const { Buffer } = require('buffer');
const fs = require('fs');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const { CODES, http2Error } = require('internal/http2/errors');
const { OF_RESPONSES } = require('internal/http2/headers');
const { responseHeaders } = require('internal/http2/server-stream');
const { INNER } = require('internal/http2/socket-views');
const { validateObject } = require('internal/validate');

const CHUNK = 64 * 1024;
const TYPES = { offset: 'number', length: 'number', statCheck: 'function' };

/** Returns copies of the headers and the options, which `statCheck` may change. */
function prepare(stream, given, options = {}) {
  stream[INNER].requireLive();
  if (stream.headersSent) throw http2Error('HEADERS_SENT');
  validateObject(options, 'options');
  for (const [name, type] of Object.entries(TYPES)) {
    const value = options[name];
    if (value !== undefined && typeof value !== type)
      throw invalidArgValue(`options.${name}`, value);
  }
  const { headers, status, isBodiless } = responseHeaders(given, options);
  if (isBodiless || stream.headRequest) throw http2Error('PAYLOAD_FORBIDDEN', status);
  headers.toBlock(OF_RESPONSES);
  return { headers: headers.toObject(), options: { offset: 0, length: -1, ...options } };
}

/** Calls `done` when it has no more use for the descriptor. A negative offset reads on. */
function pump(stream, fd, offset, length, done) {
  if (stream.closed || length === 0) {
    stream.end();
    return done();
  }
  const buffer = Buffer.allocUnsafe(length < 0 ? CHUNK : Math.min(length, CHUNK));
  fs.read(fd, buffer, 0, buffer.length, offset, (error, count) => {
    if (error) stream.close(CODES.INTERNAL_ERROR);
    if (stream.closed || count === 0) return pump(stream, fd, offset, 0, done);
    const next = offset < 0 ? offset : offset + count;
    stream.write(buffer.subarray(0, count), () => pump(stream, fd, next, length - count, done));
  });
}

function send(stream, fd, { headers, options }, stat, done) {
  const { offset, length, statCheck } = options;
  const isRefused =
    stream.closed || statCheck?.call(stream, stat, headers, { offset, length }) === false;
  if (isRefused || stream.closed || stream.headersSent) return done();
  if (options.countsLength && stat.isFile()) {
    const left = Math.max(stat.size - offset, 0);
    for (const name of Object.keys(headers)) {
      if (name.toLowerCase() === 'content-length') delete headers[name];
    }
    headers['content-length'] = length < 0 ? left : Math.min(length, left);
  }
  try {
    stream.respond(headers, options);
  } catch (error) {
    stream.destroy(error);
  }
  const count = options.countsLength ? (headers['content-length'] ?? length) : length;
  pump(stream, fd, stat?.isFile() === false ? -1 : offset, count, done);
}

exports.sendDescriptor = function sendDescriptor(stream, source, headers, options) {
  const response = prepare(stream, headers, options);
  const fd = typeof source === 'number' ? source : source?.fd;
  if (typeof fd !== 'number') {
    throw invalidArgType('fd', 'of type number or an instance of FileHandle', source);
  }
  if (!response.options.statCheck) return send(stream, fd, response, undefined, () => {});
  fs.fstat(fd, (error, stat) => {
    if (error) stream.destroy(error);
    else send(stream, fd, response, stat, () => {});
  });
};

function problemWith(stat, { offset, length }) {
  if (stat.isDirectory()) return http2Error('SEND_FILE');
  return !stat.isFile() && (offset !== 0 || length >= 0) && http2Error('SEND_FILE_NOSEEK');
}

exports.sendPath = function sendPath(stream, path, headers, options) {
  const response = prepare(stream, headers, options);
  response.options.countsLength = true;
  const fail = (error) => (options?.onError ? options.onError(error) : stream.destroy(error));
  fs.open(path, 'r', (unopened, fd) => {
    if (unopened) return fail(unopened);
    const close = () => fs.close(fd);
    fs.fstat(fd, (error, stat) => {
      const problem = error ?? problemWith(stat, response.options);
      if (!problem) return send(stream, fd, response, stat, close);
      close();
      fail(problem);
    });
  });
};
