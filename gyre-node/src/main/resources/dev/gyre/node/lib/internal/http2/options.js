// The options of a session.
'use strict';

const { invalidArgType, unsupported } = require('internal/errors');
const { http2Error } = require('internal/http2/errors');
const { MOST_CUSTOM, entriesOf } = require('internal/http2/settings');
const { validateInteger, validateObject } = require('internal/validate');

const LIMITS = {
  maxDeflateDynamicTableSize: 4096,
  maxHeaderListPairs: 128,
  maxOutstandingPings: 10,
  maxOutstandingSettings: 10,
  maxReservedRemoteStreams: 200,
  maxSendHeaderBlockLength: 65536,
  maxSessionInvalidFrames: 1000,
  maxSessionMemory: 10,
  maxSessionRejectedStreams: 100,
  maxSettings: 32,
  peerMaxConcurrentStreams: 100,
};

/** One allowance covers resets and every other flood, and it is not a setting. */
const UNSUPPORTED = ['paddingStrategy', 'streamResetBurst', 'streamResetRate'];

/** Returns a checked copy, with the defaults. */
exports.sessionOptions = function sessionOptions(given = {}) {
  validateObject(given, 'options');
  const options = { ...given };
  if (given.settings !== undefined) validateObject(given.settings, 'options.settings');
  options.settings = { ...given.settings };
  entriesOf(options.settings);
  for (const [name, initial] of Object.entries(LIMITS)) {
    options[name] ??= initial;
    if (options[name] !== Infinity) validateInteger(options[name], `options.${name}`, 0);
  }
  const refused = UNSUPPORTED.find((name) => options[name]);
  if (refused) throw unsupported(`the option ${refused} of http2`);
  const custom = (options.remoteCustomSettings ??= []);
  if (!Array.isArray(custom)) {
    throw invalidArgType('options.remoteCustomSettings', 'an instance of Array', custom);
  }
  if (custom.length > MOST_CUSTOM) throw http2Error('TOO_MANY_CUSTOM_SETTINGS');
  return options;
};
