// Worker: a parent's view of a thread. internal/worker/start is the other side.
'use strict';

const EventEmitter = require('events');
const { codedError, defineUnsupported } = require('internal/errors');
const { transfersOf } = require('internal/structured-clone');
const { Endpoint, mailboxPair } = require('internal/worker/endpoint');
const { settingsOf } = require('internal/worker/options');
const { ask, openInbox } = require('internal/worker/requests');
const self = require('internal/worker/self');
const { Output, inputWriter } = require('internal/worker/stdio');

const native = binding('workers');

const notRunning = () => codedError(Error, 'ERR_WORKER_NOT_RUNNING', 'Worker instance not running');

/** A listener that throws must not keep the steps after it from running. */
function runAll([step, ...rest]) {
  try {
    step();
  } finally {
    if (rest.length > 0) runAll(rest);
  }
}

class Worker extends EventEmitter {
  /** Undefined once it has ended. */
  #thread;
  #id;
  #settings;
  #control;
  #port;
  #outputs;
  #stdin = null;
  #exit = Promise.withResolvers();

  constructor(filename, options = {}) {
    super();
    const { flags } = binding('modules');
    if (flags['--permission'] && !flags['--allow-worker']) {
      const message =
        'Access to this API has been restricted. Use --allow-worker to manage permissions.';
      const error = require('internal/errors').codedError(Error, 'ERR_ACCESS_DENIED', message);
      throw Object.assign(error, { permission: 'WorkerThreads', resource: '' });
    }
    this.#settings = settingsOf(filename, options);
    const transfers = transfersOf(options.transferList);
    this.#id = native.reserveId();
    const [control, port, stdout, stderr, stdin] = Array.from({ length: 5 }, () => mailboxPair());
    this.#control = new Endpoint(control[0], { message: (news) => this.#hear(...news) });
    try {
      this.#greet(options.workerData, transfers, port[1], options.stdin ? stdin[1] : undefined);
      this.#start(control[1], stdout[1], stderr[1]);
    } catch (error) {
      this.#control.close();
      throw error;
    }
    this.#control.setStarted(true);
    this.#outputs = [
      new Output(stdout[0], 1, Boolean(options.stdout)),
      new Output(stderr[0], 2, Boolean(options.stderr)),
    ];
    if (options.stdin) this.#stdin = inputWriter(stdin[0]);
    this.#openPort(port[0]);
    this.performance = { eventLoopUtilization: (...earlier) => this.#utilization(...earlier) };
    process.nextTick(() => process.emit('worker', this));
    require('diagnostics_channel').channel('worker_threads').publish({ worker: this });
  }

  get threadId() {
    return this.#thread ? this.#id : -1;
  }

  get threadName() {
    return this.#thread ? this.#settings.threadName : null;
  }

  get resourceLimits() {
    return this.#thread ? { ...this.#settings.resourceLimits } : {};
  }

  get stdin() {
    return this.#stdin;
  }

  get stdout() {
    return this.#outputs[0].readable;
  }

  get stderr() {
    return this.#outputs[1].readable;
  }

  postMessage(value, transferList) {
    if (this.#thread) this.#port.post(value, transfersOf(transferList));
  }

  terminate(callback) {
    if (typeof callback === 'function') {
      const warning =
        'Passing a callback to worker.terminate() is deprecated. It returns a Promise instead.';
      process.emitWarning(warning, 'DeprecationWarning', 'DEP0132');
      if (this.#thread) this.once('exit', (code) => callback(null, code));
    }
    if (!this.#thread) return Promise.resolve();
    native.ref(this.#thread);
    native.stop(this.#thread);
    return this.#exit.promise;
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    if (this.#thread) native.ref(this.#thread);
  }

  unref() {
    if (this.#thread) native.unref(this.#thread);
    this.#port.setRef(false);
  }

  async getHeapStatistics() {
    if (!this.#thread) throw notRunning();
    return { ...require('internal/v8/heap').getHeapStatistics(), does_zap_garbage: false };
  }

  cpuUsage(previous) {
    // It checks the argument as the worker will.
    process.threadCpuUsage(previous);
    return ask(this.#id, 'cpuUsage', previous).then(
      (usage) => usage ?? Promise.reject(notRunning()),
    );
  }

  #greet(workerData, transfers, port, stdin) {
    const { entry, threadName, resourceLimits, sharesEnv, tracksFds } = this.#settings;
    const env = sharesEnv ? require('internal/worker/shared-env').share() : undefined;
    const { environmentData } = self;
    const facts = { threadName, resourceLimits, tracksFds, workerData, environmentData };
    this.#control.post({ entry, facts, port, stdin, env }, transfers);
  }

  #start(...mailboxes) {
    const { threadName, resourceLimits, argv, execArgv, flags, variables } = this.#settings;
    openInbox();
    this.#thread = native.start(
      ...[this.#id, threadName, resourceLimits.stackSizeMb, argv, execArgv, flags, variables],
      ...mailboxes,
      (code, failure) => this.#ended(code, failure),
      resourceLimits.maxOldGenerationSizeMb + resourceLimits.maxYoungGenerationSizeMb,
    );
  }

  /** Messages wait for a listener, which also keeps this thread alive. */
  #openPort(mailbox) {
    this.#port = new Endpoint(mailbox, {
      message: (value) => this.emit('message', value),
      error: (error) => this.emit('messageerror', error),
    });
    const follow = (isListenedTo) => (name) => {
      if (name !== 'message' || this.listenerCount(name) > 0) return;
      this.#port.setStarted(isListenedTo).setRef(isListenedTo);
    };
    this.on('newListener', follow(true)).on('removeListener', follow(false));
  }

  #hear(news, detail) {
    if (news === 'online') return void this.emit('online');
    const error = require('internal/worker/failure').revive(detail);
    return runAll([...this.#drains(), () => this.emit('error', error)]);
  }

  /** What the worker sent comes before the news of its end. */
  #drains() {
    return [...this.#outputs, this.#port].map((source) => () => source.drain());
  }

  #ended(code, failure) {
    runAll([
      () => this.#control.drain(),
      ...this.#drains(),
      () => {
        this.#thread = undefined;
        this.#port.close();
        for (const output of this.#outputs) output.end();
        this.#stdin?.end();
        this.#exit.resolve(code);
        if (failure !== undefined) this.emit('error', failure);
      },
      () => this.emit('exit', code),
    ]);
  }

  #utilization(later, earlier) {
    const [total, idle] = this.#thread ? native.loopTimes(this.#thread) : [0, 0];
    if (total === 0) return { idle: 0, active: 0, utilization: 0 };
    const { between } = require('internal/performance/loop');
    if (earlier) return between(earlier, later);
    const now = { idle: idle / 1e6, active: (total - idle) / 1e6 };
    return between(later ?? { idle: 0, active: 0 }, now);
  }
}

defineUnsupported(Worker.prototype, 'worker', [
  'getHeapSnapshot',
  'startCpuProfile',
  'startHeapProfile',
]);

module.exports = { Worker };
