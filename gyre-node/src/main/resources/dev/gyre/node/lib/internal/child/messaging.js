// Gives a ChildProcess, or a child's own process, its send and disconnect and their events.
'use strict';

const { Channel, closedError } = require('internal/child/channel');
const { codedError, invalidArgType, invalidArgValue, missingArgs } = require('internal/errors');
const { validateObject } = require('internal/validate');

const parcels = () => require('internal/child/parcels');

const SENDABLE = ['string', 'object', 'number', 'boolean'];

/** Past this many messages that nobody listens for, reading stops. */
const MOST_UNHEARD = 1024;

const isInternal = (message) => typeof message?.cmd === 'string' && /^NODE_./.test(message.cmd);

function checkMessage(message, options) {
  if (options !== undefined) validateObject(options, 'options');
  if (message === undefined) throw missingArgs('message');
  if (!SENDABLE.includes(typeof message)) {
    throw invalidArgType('message', 'one of type string, object, number, or boolean', message);
  }
}

/** A child that did not start has these too, and no channel: they say that it is closed. */
function defineMethods(owner, channel, pack) {
  owner.send = function send(message, ...rest) {
    const at = rest.findIndex((arg) => typeof arg === 'function');
    const [handle, options] = at < 0 ? rest : rest.slice(0, at);
    checkMessage(message, options);
    const done = (error) =>
      at >= 0 ? rest[at](error ?? null) : error && owner.emit('error', error);
    if (owner.connected) {
      return channel.send(message, handle ? pack(handle, options) : undefined, done);
    }
    process.nextTick(done, closedError());
    return false;
  };

  owner.disconnect = function disconnect() {
    if (!owner.connected) {
      const message = 'IPC channel is already disconnected';
      owner.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', message));
      return;
    }
    owner.connected = false;
    channel.close();
  };
}

/** `onClosed` follows the 'disconnect' event. Returns the channel. */
function connect(owner, stream, serialization, onClosed) {
  const unheard = [];
  let hasSentHandles = false;
  const channel = new Channel(stream, serialization, {
    // A tick for each, so that a listener that throws loses no later message.
    onMessage: (message, parcel) => process.nextTick(deliver, message, parcel),
    onError: (error) => process.nextTick(() => owner.emit('error', error)),
    onEnd: () => owner.connected && owner.disconnect(),
    onClosed() {
      owner.channel = null;
      if (hasSentHandles) parcels().writeOff(owner);
      process.nextTick(() => owner.emit('disconnect'));
      if (onClosed) process.nextTick(onClosed);
    },
  });

  function deliver(message, parcel) {
    const handle = parcel && parcels().unpack(owner, parcel);
    if (isInternal(message)) owner.emit('internalMessage', message, handle);
    else if (unheard.length > 0 || !owner.emit('message', message, handle)) keep(message, handle);
  }

  function keep(message, handle) {
    if (unheard.push([message, handle]) > MOST_UNHEARD) channel.setReading(false);
  }

  function catchUp() {
    if (unheard.length === 0) return channel.setReading(true);
    if (owner.listenerCount('message') === 0) return;
    process.nextTick(catchUp);
    owner.emit('message', ...unheard.shift());
  }

  owner.on('newListener', (name) => {
    if (name === 'message' && unheard.length > 0) process.nextTick(catchUp);
  });
  owner.connected = true;
  owner.channel = {
    ref: () => channel.setReferenced(true),
    unref: () => channel.setReferenced(false),
  };

  defineMethods(owner, channel, (handle, options) => {
    hasSentHandles = true;
    return parcels().pack(owner, handle, options);
  });
  return channel;
}

function serializationOf({ serialization = 'json' }) {
  if (serialization === 'json' || serialization === 'advanced') return serialization;
  const reason = "must be one of: undefined, 'json', 'advanced'";
  throw invalidArgValue('options.serialization', serialization, reason);
}

/** The launch, with what tells the child where its channel is. */
function offer(launch, fd) {
  const mode = `NODE_CHANNEL_SERIALIZATION_MODE=${serializationOf(launch)}`;
  return { ...launch, envPairs: [...(launch.envPairs ?? []), `NODE_CHANNEL_FD=${fd}`, mode] };
}

/** The channel keeps a child alive only while it listens, until its ref or unref says otherwise. */
function holdWhileListening(channel) {
  const events = ['message', 'disconnect'];
  let automatic = true;
  for (const [name, referenced] of Object.entries({ ref: true, unref: false })) {
    process.channel[name] = () => {
      automatic = false;
      channel.setReferenced(referenced);
    };
  }
  channel.setReferenced(false);
  process.on('newListener', (name) => {
    if (automatic && events.includes(name)) channel.setReferenced(true);
  });
  process.on('removeListener', (name) => {
    if (!automatic || !events.includes(name)) return;
    channel.setReferenced(events.some((event) => process.listenerCount(event) > 0));
  });
}

/** Takes from the environment what was meant for this process, and not for its own children. */
function takeVariable(name) {
  const value = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
  delete process.env[name];
  return value;
}

function joinParent() {
  const stream = binding('ipc').inherit(Number(takeVariable('NODE_CHANNEL_FD')));
  const serialization = takeVariable('NODE_CHANNEL_SERIALIZATION_MODE');
  holdWhileListening(connect(process, stream, serializationOf({ serialization })));
  const id = takeVariable('NODE_UNIQUE_ID');
  if (id === undefined) return;
  Object.assign(require('internal/cluster/role'), { isWorker: true, id: Number(id) });
  require('cluster');
}

module.exports = { connect, defineMethods, joinParent, offer, serializationOf };
