'use strict';

const { Channel, channel, find } = require('internal/diagnostics/channel');

module.exports = {
  Channel,
  channel,
  hasSubscribers: (name) => find(name)?.hasSubscribers ?? false,
  subscribe: (name, onMessage) => channel(name).subscribe(onMessage),
  unsubscribe: (name, onMessage) => channel(name).unsubscribe(onMessage),
  tracingChannel: (names) => new (require('internal/diagnostics/tracing').TracingChannel)(names),
};

require('internal/builtins').tracing = {
  require: module.exports.tracingChannel('module.require'),
  import: module.exports.tracingChannel('module.import'),
};
