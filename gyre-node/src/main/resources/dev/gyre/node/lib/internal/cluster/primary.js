// cluster in the process that forks the workers.
'use strict';

const { Link } = require('internal/cluster/link');
const { Worker } = require('internal/cluster/worker');
const { invalidArgValue } = require('internal/errors');

const SCHED_NONE = 1;
const SCHED_RR = 2;

/** The link of each worker that has not yet both disconnected and exited. */
const links = new Map();
const whenAllGone = [];
let cluster;
let shares;
/** As it was at the first setup, after which it cannot change. */
let policy;
let lastId = 0;

function setupPrimary(options) {
  const [, exec, ...args] = process.argv;
  const defaults = { args, exec, execArgv: process.execArgv, silent: false };
  const settings = (cluster.settings = { ...defaults, ...cluster.settings, ...options });
  if (policy === undefined && ![SCHED_NONE, SCHED_RR].includes(cluster.schedulingPolicy)) {
    const reason = 'must be SCHED_NONE or SCHED_RR';
    throw invalidArgValue('cluster.schedulingPolicy', cluster.schedulingPolicy, reason);
  }
  policy ??= cluster.schedulingPolicy;
  process.nextTick(() => cluster.emit('setup', settings));
}

function start(id, env) {
  const { exec, args, cwd, execArgv, gid, serialization, silent, stdio, uid } = cluster.settings;
  return require('child_process').fork(exec, args, {
    ...{ cwd, execArgv, gid, serialization, silent, stdio, uid },
    env: { ...process.env, ...env, NODE_UNIQUE_ID: String(id) },
  });
}

function announce(worker, event, ...details) {
  worker.emit(event, ...details);
  cluster.emit(event, worker, ...details);
}

const actsOf = (worker) => ({
  online() {
    worker.state = 'online';
    announce(worker, 'online');
  },

  listening({ addressType, address, port, fd }) {
    worker.state = 'listening';
    announce(worker, 'listening', { addressType, address, port, fd });
  },

  queryServer({ place }, _, answer) {
    if (worker.exitedAfterDisconnect || !worker.isConnected()) return;
    shares ??= new (require('internal/cluster/shares').Shares)();
    shares.join(links.get(worker), place, policy === SCHED_RR, answer);
  },

  close: ({ key }) => shares?.leave(links.get(worker), key),

  exitedAfterDisconnect(message, _, answer) {
    worker.exitedAfterDisconnect = true;
    answer();
  },
});

function follow(worker) {
  let unfinished = 2;
  function finish(state, event, ...details) {
    if (event === 'disconnect') shares?.leaveAll(links.get(worker));
    if (--unfinished === 0) {
      delete cluster.workers[worker.id];
      links.delete(worker);
    }
    worker.exitedAfterDisconnect = Boolean(worker.exitedAfterDisconnect);
    worker.state = state;
    announce(worker, event, ...details);
    reportIfAllGone();
  }
  worker.on('message', (message, handle) => cluster.emit('message', worker, message, handle));
  worker.process.once('disconnect', () => finish('disconnected', 'disconnect'));
  worker.process.once('exit', (code, signal) => finish('dead', 'exit', code, signal));
}

function reportIfAllGone() {
  if (links.size === 0) for (const callback of whenAllGone.splice(0)) callback();
}

function fork(env) {
  cluster.setupPrimary();
  const id = ++lastId;
  const worker = new Worker({ id, process: start(id, env) });
  links.set(worker, new Link(worker.process, actsOf(worker)));
  follow(worker);
  cluster.workers[id] = worker;
  process.nextTick(() => cluster.emit('fork', worker));
  return worker;
}

function disconnect(callback) {
  for (const worker of Object.values(cluster.workers)) {
    if (worker.isConnected()) worker.disconnect();
  }
  if (typeof callback === 'function') whenAllGone.push(callback);
  process.nextTick(reportIfAllGone);
}

exports.install = function install(target) {
  cluster = Object.assign(target, {
    ...{ SCHED_NONE, SCHED_RR, disconnect, fork, setupPrimary, setupMaster: setupPrimary },
    schedulingPolicy: process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR,
    settings: {},
    workers: {},
  });
  Object.assign(Worker.prototype, {
    disconnect() {
      this.exitedAfterDisconnect = true;
      links.get(this)?.tell({ act: 'disconnect' });
      shares?.leaveAll(links.get(this));
      delete cluster.workers[this.id];
      return this;
    },

    destroy(signal) {
      this.process.kill(signal || 'SIGTERM');
    },
  });
};
