// Named channels. One that nobody holds or listens to can be collected.
'use strict';

const byName = new Map();
const inUse = new Set();
const forget = new FinalizationRegistry((name) => find(name) ?? byName.delete(name));

const find = (name) => byName.get(name)?.deref();

/** A subscriber's failure is the program's, never the publisher's. */
function throwLater(error) {
  process.nextTick(() => {
    throw error;
  });
}

class Channel {
  /** Replaced, never changed, so that a publication in progress is not disturbed. */
  #subscribers = [];
  #stores = new Map();

  constructor(name) {
    this.name = name;
    byName.set(name, new WeakRef(this));
    forget.register(this, name);
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  subscribe(onMessage) {
    require('internal/validate').validateFunction(onMessage, 'subscription');
    this.#subscribers = [...this.#subscribers, onMessage];
    inUse.add(this);
  }

  unsubscribe(onMessage) {
    const index = this.#subscribers.indexOf(onMessage);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    if (!this.hasSubscribers) inUse.delete(this);
    return index >= 0;
  }

  bindStore(store, transform = (data) => data) {
    this.#stores.set(store, transform);
    inUse.add(this);
  }

  unbindStore(store) {
    const wasBound = this.#stores.delete(store);
    if (!this.hasSubscribers) inUse.delete(this);
    return wasBound;
  }

  publish(data) {
    for (const onMessage of this.#subscribers) {
      try {
        onMessage(data, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  runStores(data, fn, thisArg, ...args) {
    const enter = ([binding, ...outer]) => {
      if (binding === undefined) {
        this.publish(data);
        return Reflect.apply(fn, thisArg, args);
      }
      const [store, transform] = binding;
      let context;
      try {
        context = transform(data);
      } catch (error) {
        throwLater(error);
        return enter(outer);
      }
      return store.run(context, () => enter(outer));
    };
    return enter([...this.#stores].reverse());
  }
}

function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw require('internal/errors').invalidArgType(
      'channel',
      'one of type string or symbol',
      name,
    );
  }
  return find(name) ?? new Channel(name);
}

require('internal/stdio').onConsoleCall = (method, values) =>
  find(`console.${method}`)?.publish(values);

module.exports = { Channel, channel, find };
