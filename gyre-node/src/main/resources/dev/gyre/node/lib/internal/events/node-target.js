// An EventTarget with the methods of an emitter, whose listeners get a value and not an event.
'use strict';

const { EventTarget, TAKES_VALUE, registryOf } = require('internal/events/target');
const { validateString } = require('internal/validate');

class NodeEventTarget extends EventTarget {
  on(type, listener) {
    this.addEventListener(type, listener, { [TAKES_VALUE]: true });
    return this;
  }

  once(type, listener) {
    this.addEventListener(type, listener, { [TAKES_VALUE]: true, once: true });
    return this;
  }

  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  emit(type, value) {
    validateString(type, 'type');
    return registryOf(this).emit(type, value, () => {
      const { CustomEvent } = require('internal/events/event');
      return new CustomEvent(type, { detail: value });
    });
  }

  removeAllListeners(type) {
    const registry = registryOf(this);
    for (const name of type === undefined ? registry.types() : [`${type}`]) {
      for (const entry of registry.list(name)) registry.remove(name, entry);
    }
    return this;
  }

  eventNames() {
    return registryOf(this).types();
  }

  listenerCount(type) {
    return registryOf(this).list(`${type}`).length;
  }

  getMaxListeners() {
    return registryOf(this).limit;
  }

  setMaxListeners(limit) {
    require('events').setMaxListeners(limit, this);
  }
}

const { prototype } = NodeEventTarget;
for (const [alias, value] of Object.entries({
  addListener: prototype.on,
  removeListener: prototype.off,
})) {
  Object.defineProperty(prototype, alias, { value, writable: true, configurable: true });
}

module.exports = { NodeEventTarget };
