// Messages between a parent and its child: lines of JSON on a socket, as real Node speaks them.
'use strict';

const {
  codedError,
  invalidArgType,
  invalidArgValue,
  missingArgs,
  unsupported,
} = require('internal/errors');
const { PipeStream } = require('internal/pipe');
const { validateObject } = require('internal/validate');

const SENDABLE = ['string', 'object', 'number', 'boolean'];

/** Past this many messages that nobody listens for, reading stops. */
const MOST_UNHEARD = 1024;

function receive(owner, pipe) {
  const unheard = [];
  let partial = '';
  function deliver() {
    while (unheard.length > 0 && owner.listenerCount('message') > 0) {
      owner.emit('message', unheard.shift(), undefined);
    }
    if (unheard.length > MOST_UNHEARD) pipe.pause();
    else pipe.resume();
  }
  owner.on('newListener', (name) => name === 'message' && process.nextTick(deliver));
  pipe.setEncoding('utf8').on('data', (text) => {
    const lines = text.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      const isInternal = typeof message?.cmd === 'string' && message.cmd.startsWith('NODE_');
      if (isInternal) process.nextTick(() => owner.emit('internalMessage', message));
      else process.nextTick(() => unheard.push(message) && deliver());
    }
  });
}

/** Gives `owner`, a ChildProcess or the process, its send and disconnect. */
function connect(owner, pipe) {
  owner.connected = true;
  owner.channel = { ref: () => void pipe.ref(), unref: () => void pipe.unref() };
  receive(owner, pipe);
  pipe.on('error', () => {});
  pipe.prependOnceListener('close', () => {
    owner.connected = false;
    owner.channel = null;
    owner.emit('disconnect');
  });

  owner.send = function send(message, ...rest) {
    const callback = rest.find((arg) => typeof arg === 'function');
    const [handle, options] = rest.map((arg) => (arg === callback ? undefined : arg));
    if (options !== undefined) validateObject(options, 'options');
    if (message === undefined) throw missingArgs('message');
    if (!SENDABLE.includes(typeof message)) {
      throw invalidArgType('message', 'one of type string, object, number, or boolean', message);
    }
    if (handle) throw unsupported('sending a handle to another process');
    const done = (error) =>
      callback ? callback(error ?? null) : error && owner.emit('error', error);
    if (owner.connected) return pipe.write(`${JSON.stringify(message)}\n`, done);
    process.nextTick(done, codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
    return false;
  };

  owner.disconnect = function disconnect() {
    if (!owner.connected) {
      owner.emit(
        'error',
        codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'),
      );
      return;
    }
    owner.connected = false;
    pipe.end(() => pipe.destroy());
  };
}

/** The launch, with what tells the child where its channel is. */
function offer(launch, fd) {
  const { serialization = 'json', envPairs = [] } = launch;
  if (serialization === 'advanced') throw unsupported("serialization: 'advanced'");
  if (serialization !== 'json') {
    throw invalidArgValue(
      'options.serialization',
      serialization,
      "must be one of: undefined, 'json', 'advanced'",
    );
  }
  if (fd <= 2) throw unsupported("'ipc' in place of a standard stream");
  return { ...launch, envPairs: [...envPairs, `NODE_CHANNEL_FD=${fd}`] };
}

/** The channel keeps the child alive only while it listens. */
function joinParent() {
  const fd = Number(process.env.NODE_CHANNEL_FD);
  delete process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_SERIALIZATION_MODE;
  const pipe = new PipeStream(binding('pipes').openChannel(fd), { allowHalfOpen: false }).unref();
  connect(process, pipe);
  const events = ['message', 'disconnect'];
  process.on('newListener', (name) => events.includes(name) && pipe.ref());
  process.on('removeListener', (name) => {
    if (events.includes(name) && events.every((event) => process.listenerCount(event) === 0))
      pipe.unref();
  });
}

module.exports = { connect, joinParent, offer };
