// ChildProcess: a running program and its streams.
'use strict';

const EventEmitter = require('events');
const { nativeArguments, spawnError, statusAfter } = require('internal/child/options');
const { wiresOf } = require('internal/child/wiring');
const { invalidArgType } = require('internal/errors');
const { socketError } = require('internal/net/addresses');
const { signalNumber } = require('internal/os/signals');
const { validateObject, validateString } = require('internal/validate');

const native = binding('children');
const handles = binding('net');
const joining = () => require('internal/child/joining');
const messaging = () => require('internal/child/messaging');

/** Failures that a correct program can meet. They are emitted; any other is thrown. */
const EXPECTED = ['EACCES', 'EAGAIN', 'EMFILE', 'ENFILE', 'ENOENT'];
const STANDARD_STREAMS = ['stdin', 'stdout', 'stderr'];

/** A child that did not start still has streams, since callers use them before they can know. */
function idleStream(fd) {
  const { Readable, Writable } = require('stream');
  if (fd === 0) return new Writable({ write: (chunk, encoding, done) => done() });
  return new Readable({
    read() {
      setImmediate(() => this.push(null));
    },
  });
}

function socketOver(end, fd) {
  const { Socket, attach } = require('internal/net/socket');
  const { StreamHandle } = require('internal/net/handle');
  const socket = new Socket({ readable: fd > 0, writable: fd === 0 || fd > 2 });
  attach(socket, new StreamHandle(end, false));
  return socket;
}

class ChildProcess extends EventEmitter {
  #handle;
  /** The exit and the streams, which 'close' waits for. */
  #unfinished = 1;
  #input;
  /** The stream that is copied to the child's input, and is its owner's again after the exit. */
  #feeder;
  /** The signal that a child of Gyre's own was sent while its JVM started. */
  #earlySignal;

  constructor() {
    super();
    this.connected = false;
    this.signalCode = null;
    this.exitCode = null;
    this.killed = false;
    this.spawnfile = null;
    require('diagnostics_channel').channel('child_process').publish({ process: this });
  }

  spawn(options) {
    validateObject(options, 'options');
    const wires = wiresOf(options.stdio);
    for (const name of ['envPairs', 'args']) {
      if (options[name] !== undefined && !Array.isArray(options[name])) {
        throw invalidArgType(`options.${name}`, 'an instance of Array', options[name]);
      }
    }
    validateString(options.file, 'options.file');
    this.spawnfile = options.file;
    this.spawnargs = options.args ?? [];
    const channelFd = wires.findIndex(({ ipc }) => ipc);
    const launch = channelFd < 0 ? options : messaging().offer(options, channelFd);
    const start = () => this.#start(launch, wires);
    const ends = wires.some(({ stream }) => stream) ? joining().lending(wires, start) : start();
    if (channelFd in ends) {
      this.#unfinished++;
      const serialization = messaging().serializationOf(options);
      messaging().connect(this, ends[channelFd], serialization, () => this.#finishOne());
    } else if (channelFd >= 0) {
      messaging().defineMethods(this);
    }
    this.stdio = wires.map((wire, fd) =>
      wire.route === 'pipe' ? this.#lay(wire, fd, ends[fd]) : null,
    );
    [this.stdin, this.stdout, this.stderr] = this.stdio;
  }

  kill(signal = 'SIGTERM') {
    const number = signal === 0 ? 0 : signalNumber(signal);
    if (
      this.#handle &&
      number &&
      this.spawnfile === process.execPath &&
      native.isStarting(this.#handle)
    ) {
      this.#earlySignal ??= number;
    }
    try {
      if (this.#handle === undefined || !native.kill(this.#handle, number)) return false;
    } catch (error) {
      if (error.code !== 'EPERM') throw socketError(error, undefined, 'kill');
      this.emit('error', socketError(error, undefined, 'kill'));
      return false;
    }
    this.killed = true;
    return true;
  }

  ref() {
    if (this.#handle) handles.ref(this.#handle);
  }

  unref() {
    if (this.#handle) handles.unref(this.#handle);
  }

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  }

  /** Returns this end of each pipe, by descriptor. */
  #start(launch, wires) {
    try {
      const child = native.spawn(...nativeArguments(launch, wires), (error, status) =>
        this.#ended(error, status && statusAfter(this.#earlySignal, status)),
      );
      this.#handle = child.handle;
      this.pid = child.pid;
      process.nextTick(() => this.emit('spawn'));
      return child.pipes;
    } catch (error) {
      if (!EXPECTED.includes(error.code))
        throw error.errno ? socketError(error, undefined, 'spawn') : error;
      process.nextTick(() =>
        this.#ended(spawnError(error, 'spawn', launch), { code: error.errno }),
      );
      return {};
    }
  }

  #lay({ stream, descriptor, handle }, fd, end) {
    const pipe = end ? socketOver(end, fd) : idleStream(fd);
    if (fd === 0) {
      this.#input = pipe;
    } else {
      this.#unfinished++;
      pipe.once('close', () => this.#finishOne());
      pipe.read(0);
    }
    const other =
      stream ?? (descriptor === undefined ? undefined : process[STANDARD_STREAMS[descriptor]]);
    if (!other) return pipe;
    if (!handle) joining().joinStream(pipe, fd, other);
    else if (end) joining().joinHandle(pipe, fd, handle);
    if (fd === 0 && !handle) this.#feeder = other;
    return null;
  }

  #ended(error, { code = null, signal = null } = {}) {
    this.#handle = undefined;
    this.exitCode = code;
    this.signalCode = signal;
    this.#feeder?.unpipe?.(this.#input);
    this.#input?.destroy();
    if (error) this.emit('error', error);
    else this.emit('exit', code, signal);
    // Output that nobody reads must not hold back 'close'.
    process.nextTick(() => {
      for (const stream of this.stdio.slice(1)) {
        if (
          stream?.readable &&
          !joining().readByChild.has(stream) &&
          stream.listenerCount('readable') === 0 &&
          stream.listenerCount('data') === 0
        )
          stream.resume();
      }
    });
    this.#finishOne();
  }

  #finishOne() {
    if (--this.#unfinished === 0) this.emit('close', this.exitCode, this.signalCode);
  }
}

module.exports = { ChildProcess };
