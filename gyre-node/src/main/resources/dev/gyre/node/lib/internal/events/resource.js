// An emitter whose listeners run in the asynchronous context in which it was made.
'use strict';

const { AsyncResource } = require('async_hooks');
const EventEmitter = require('events');
const { validateString } = require('internal/validate');

module.exports = class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  constructor(options = undefined) {
    const settings = typeof options === 'string' ? { name: options } : (options ?? {});
    if (new.target === EventEmitterAsyncResource) validateString(settings.name, 'options.name');
    super(settings);
    this.#resource = new AsyncResource(settings.name || new.target.name, settings);
    Object.defineProperty(this.#resource, 'eventEmitter', { value: this });
  }

  emit(name, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, name, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
};
