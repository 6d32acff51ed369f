// Settings as objects, and as the entries of a frame.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType } = require('internal/errors');
const { http2Error } = require('internal/http2/errors');
const { validateObject } = require('internal/validate');

const MAX_UINT32 = 2 ** 32 - 1;
const MOST_CUSTOM = 10;
const ENTRY_SIZE = 6;

/** Each has its identifier and default, and for a number its range. */
const KNOWN = {
  headerTableSize: [1, 4096, 0, MAX_UINT32],
  enablePush: [2, true],
  maxConcurrentStreams: [3, MAX_UINT32, 0, MAX_UINT32],
  initialWindowSize: [4, 65535, 0, 2 ** 31 - 1],
  maxFrameSize: [5, 2 ** 14, 2 ** 14, 2 ** 24 - 1],
  maxHeaderListSize: [6, 65535, 0, MAX_UINT32],
  maxHeaderSize: [6, 65535, 0, MAX_UINT32],
  enableConnectProtocol: [8, false],
};

function invalid(Type, name, actual, range) {
  const message = `Invalid value for setting "${name}": ${String(actual)}`;
  const error = codedError(Type, 'ERR_HTTP2_INVALID_SETTING_VALUE', message);
  return Object.assign(error, { actual }, range);
}

function inRange(name, value, min, max) {
  if (typeof value === 'number' && value >= min && value <= max) return Math.trunc(value);
  throw invalid(RangeError, name, value, { min, max });
}

/** Checks an object, and returns a map from identifiers to numbers. */
function entriesOf(settings = {}) {
  validateObject(settings, 'settings');
  const entries = new Map();
  for (const [name, [id, , min, max]] of Object.entries(KNOWN)) {
    const value = settings[name];
    if (value === undefined) continue;
    if (min === undefined && typeof value !== 'boolean') throw invalid(TypeError, name, value);
    entries.set(id, min === undefined ? Number(value) : inRange(name, value, min, max));
  }
  const { customSettings = {} } = settings;
  validateObject(customSettings, 'customSettings');
  const custom = Object.entries(customSettings);
  if (custom.length > MOST_CUSTOM) throw http2Error('TOO_MANY_CUSTOM_SETTINGS');
  for (const [id, value] of custom) {
    entries.set(
      inRange('customSettings:id', Number(id), 0, 0xffff),
      inRange('customSettings:value', value, 0, MAX_UINT32),
    );
  }
  return entries;
}

function pack(entries) {
  const bytes = Buffer.alloc(entries.size * ENTRY_SIZE);
  let at = 0;
  for (const [id, value] of entries) at = bytes.writeUInt32BE(value, bytes.writeUInt16BE(id, at));
  return bytes;
}

/** A copy of `settings` with these entries. Unknown ones count only if `keeps` says so. */
function updated(settings, entries, keeps = () => true) {
  const result = { ...settings };
  for (const [id, value] of entries) {
    const names = Object.keys(KNOWN).filter((name) => KNOWN[name][0] === id);
    for (const name of names) result[name] = KNOWN[name].length > 2 ? value : value !== 0;
    if (names.length === 0 && keeps(id)) {
      result.customSettings = { ...result.customSettings, [id]: value };
    }
  }
  return result;
}

function getDefaultSettings() {
  const defaults = Object.entries(KNOWN).map(([name, [, initial]]) => [name, initial]);
  return { __proto__: null, ...Object.fromEntries(defaults) };
}

/** What holds before any frame has said otherwise. RFC 9113 sets no limit on headers. */
const initialSettings = () => updated(getDefaultSettings(), [[6, MAX_UINT32]]);

function getUnpackedSettings(buf, options = {}) {
  if (!ArrayBuffer.isView(buf) || buf.length === undefined) {
    throw invalidArgType('buf', 'an instance of Buffer or TypedArray', buf);
  }
  if (buf.length % ENTRY_SIZE !== 0) throw http2Error('INVALID_PACKED_SETTINGS_LENGTH');
  const bytes = Buffer.from(buf);
  const entries = [];
  for (let at = 0; at < bytes.length; at += ENTRY_SIZE) {
    entries.push([bytes.readUInt16BE(at), bytes.readUInt32BE(at + 2)]);
  }
  const settings = updated({}, entries);
  if (options?.validate) entriesOf(settings);
  return settings;
}

module.exports = {
  MOST_CUSTOM,
  entriesOf,
  getDefaultSettings,
  getPackedSettings: (settings) => pack(entriesOf(settings)),
  getUnpackedSettings,
  initialSettings,
  pack,
  updated,
};
