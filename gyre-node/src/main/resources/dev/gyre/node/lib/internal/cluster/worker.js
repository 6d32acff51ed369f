// cluster.Worker, as far as the primary and the worker itself see it alike.
'use strict';

const EventEmitter = require('events');

function Worker(options) {
  if (!(this instanceof Worker)) return new Worker(options);
  EventEmitter.call(this);
  const { id, state, process: target } = options ?? {};
  this.exitedAfterDisconnect = undefined;
  this.state = state || 'none';
  this.id = id | 0;
  if (!target) return;
  this.process = target;
  for (const name of ['error', 'message']) target.on(name, (...args) => this.emit(name, ...args));
}
Object.setPrototypeOf(Worker.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Worker, EventEmitter);

Object.assign(Worker.prototype, {
  kill(...args) {
    this.destroy(...args);
  },

  send(...args) {
    return this.process.send(...args);
  },

  isDead() {
    return (this.process.exitCode ?? this.process.signalCode ?? null) !== null;
  },

  isConnected() {
    return this.process.connected;
  },
});

module.exports = { Worker };
