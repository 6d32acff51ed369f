// Reads (message, offset?, length?, port?, address?, callback?), as dgram's send takes them.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType } = require('internal/errors');
const { portOf } = require('internal/net/addresses');
const { validateString } = require('internal/validate');

const EXPECTED = 'of type string or an instance of Buffer, TypedArray, or DataView';

const alreadyConnected = () =>
  codedError(Error, 'ERR_SOCKET_DGRAM_IS_CONNECTED', 'Already connected');

function bytesOf(message, name = 'buffer', shown = message) {
  if (typeof message === 'string') return Buffer.from(message);
  if (!ArrayBuffer.isView(message)) throw invalidArgType(name, EXPECTED, shown);
  return new Uint8Array(message.buffer, message.byteOffset, message.byteLength);
}

function wholeOf(message) {
  if (!Array.isArray(message)) return bytesOf(message);
  return Buffer.concat(message.map((part) => bytesOf(part, 'buffer list arguments', message)));
}

function partOf(message, offset, length) {
  const bytes = bytesOf(message);
  const [start, end] = [offset >>> 0, (offset >>> 0) + (length >>> 0)];
  if (end <= bytes.length) return bytes.subarray(start, end);
  const text = `"${start > bytes.length ? 'offset' : 'length'}" is outside of buffer bounds`;
  throw codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', text);
}

const isFunction = (value) => typeof value === 'function';

function forPeer(message, rest) {
  const isPart = typeof rest[1] === 'number';
  const bytes = isPart ? partOf(message, rest[0], rest[1]) : wholeOf(message);
  const [port, address] = rest.slice(2);
  if (address || (port && !(isPart && isFunction(port)))) throw alreadyConnected();
  return { bytes, callback: rest.find(isFunction) };
}

function forAnyone(message, rest) {
  const isPart = Boolean(rest[3] || (rest[2] && !isFunction(rest[2])));
  const bytes = isPart ? partOf(message, rest[0], rest[1]) : wholeOf(message);
  const [given, second, third] = rest.slice(isPart ? 2 : 0);
  const port = portOf(given, 'Port', 1);
  if (isFunction(second)) return { bytes, port, callback: second };
  if (second !== undefined && second !== null) validateString(second, 'address');
  return { bytes, port, address: second, callback: isFunction(third) ? third : undefined };
}

exports.alreadyConnected = alreadyConnected;

exports.sendArguments = (isConnected, message, rest) =>
  isConnected ? forPeer(message, rest) : forAnyone(message, rest);
