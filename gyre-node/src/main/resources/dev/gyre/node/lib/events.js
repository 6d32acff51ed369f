// Packages reach into `_events`, so it has Node's layout: per name, one function or an array.
// An array is replaced and never changed, which lets emit walk it without a copy.
'use strict';

const { defineLazy } = require('internal/lazy');

const failures = () => require('internal/events/failures');

const errorMonitor = Symbol('events.errorMonitor');
const capturing = Symbol('kCapture');
const NONE = Object.freeze([]);

let defaultLimit = 10;

// Not a class: older code inherits with EventEmitter.call(this), or never calls it at all.
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

EventEmitter.init = function init(options) {
  const isInherited = this._events === Object.getPrototypeOf(this)?._events;
  if (isInherited || this._events === undefined) reset(this);
  this._maxListeners ||= undefined;
  const capture = options?.captureRejections;
  if (capture) require('internal/validate').validateBoolean(capture, 'options.captureRejections');
  this[capturing] = capture || EventEmitter.prototype[capturing];
};

function reset(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

function listOf(emitter, name) {
  const entry = emitter._events?.[name];
  return typeof entry === 'function' ? [entry] : (entry ?? NONE);
}

function store(emitter, name, list) {
  const table = emitter._events;
  const previous = table[name];
  if (list.length === 0) {
    delete table[name];
    emitter._eventsCount--;
    return;
  }
  if (previous === undefined) emitter._eventsCount++;
  else if (previous.warned) list.warned = true;
  table[name] = list.length === 1 ? list[0] : list;
}

const unwrap = (entry) => entry.listener ?? entry;
const standsFor = (entry, listener) => entry === listener || entry.listener === listener;
const limitOf = (emitter) => emitter._maxListeners ?? defaultLimit;

function requireListener(listener) {
  if (typeof listener === 'function') return;
  require('internal/validate').validateFunction(listener, 'listener');
}

function requireLimit(limit, name) {
  if (typeof limit === 'number' && limit >= 0) return limit;
  require('internal/validate').validateNumber(limit, name);
  throw require('internal/errors').outOfRange(name, '>= 0', limit);
}

const targetRegistry = (value) => require('internal/events/target').registryOf(value);

function requireTarget(value, name) {
  const registry = targetRegistry(value);
  if (registry !== undefined) return registry;
  const expected = 'an instance of EventEmitter or EventTarget';
  throw require('internal/errors').invalidArgType(name, expected, value);
}

function insert(emitter, name, listener, atFront) {
  requireListener(listener);
  if (emitter._events === undefined) reset(emitter);
  if (emitter._events.newListener !== undefined) {
    emitter.emit('newListener', name, unwrap(listener));
  }
  const others = listOf(emitter, name);
  const list = atFront ? [listener].concat(others) : others.concat([listener]);
  store(emitter, name, list);
  const limit = limitOf(emitter);
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    failures().warnOfLeak(emitter, name, list.length, limit);
  }
  return emitter;
}

function singleUse(emitter, name, listener) {
  requireListener(listener);
  let isSpent = false;
  function wrapper(...args) {
    if (isSpent) return undefined;
    isSpent = true;
    emitter.removeListener(name, wrapper);
    return Reflect.apply(listener, emitter, args);
  }
  wrapper.listener = listener;
  return wrapper;
}

function deliver(emitter, listener, name, args) {
  const result = Reflect.apply(listener, emitter, args);
  if (result !== undefined && result !== null && emitter[capturing]) {
    failures().captureRejection(emitter, capturing, result, name, args);
  }
}

const methods = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  setMaxListeners(limit) {
    this._maxListeners = requireLimit(limit, 'setMaxListeners');
    return this;
  },

  getMaxListeners() {
    return limitOf(this);
  },

  emit(name, ...args) {
    if (name === 'error' && this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
    const entry = this._events?.[name];
    if (entry === undefined) {
      if (name === 'error') throw failures().unhandled(args[0]);
      return false;
    }
    if (typeof entry === 'function') deliver(this, entry, name, args);
    else for (let i = 0; i < entry.length; i++) deliver(this, entry[i], name, args);
    return true;
  },

  addListener(name, listener) {
    return insert(this, name, listener, false);
  },

  prependListener(name, listener) {
    return insert(this, name, listener, true);
  },

  once(name, listener) {
    this.on(name, singleUse(this, name, listener));
    return this;
  },

  prependOnceListener(name, listener) {
    this.prependListener(name, singleUse(this, name, listener));
    return this;
  },

  removeListener(name, listener) {
    requireListener(listener);
    const list = listOf(this, name);
    let index = list.length - 1;
    while (index >= 0 && !standsFor(list[index], listener)) index--;
    if (index < 0) return this;
    store(this, name, list.toSpliced(index, 1));
    if (this._events.removeListener !== undefined) {
      this.emit('removeListener', name, unwrap(list[index]));
    }
    return this;
  },

  removeAllListeners(...names) {
    const isEverything = names.length === 0;
    const isWatched = this._events?.removeListener !== undefined;
    if (!isEverything) {
      const [name] = names;
      const list = listOf(this, name);
      if (isWatched) for (const entry of list.toReversed()) this.removeListener(name, entry);
      else if (list.length > 0) store(this, name, NONE);
      return this;
    }
    if (isWatched) {
      // The watchers go last, so that they hear of all the others.
      const others = Reflect.ownKeys(this._events).filter((name) => name !== 'removeListener');
      for (const name of [...others, 'removeListener']) this.removeAllListeners(name);
    }
    reset(this);
    return this;
  },

  listeners(name) {
    return listOf(this, name).map(unwrap);
  },

  rawListeners(name) {
    return listOf(this, name).slice();
  },

  listenerCount(name, listener) {
    const list = listOf(this, name);
    return listener ? list.filter((entry) => standsFor(entry, listener)).length : list.length;
  },

  eventNames() {
    return Reflect.ownKeys(this._events ?? {}).filter((name) => this._events[name] !== undefined);
  },
};

Object.assign(EventEmitter.prototype, methods, {
  on: methods.addListener,
  off: methods.removeListener,
});
Object.defineProperty(EventEmitter.prototype, capturing, { value: false, writable: true });

Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  usingDomains: false,
  listenerCount(emitter, name) {
    if (typeof emitter.listenerCount === 'function') return emitter.listenerCount(name);
    return (targetRegistry(emitter)?.list(name) ?? listOf(emitter, name)).length;
  },
  getEventListeners(emitter, name) {
    if (typeof emitter?.listeners === 'function') return emitter.listeners(name);
    return requireTarget(emitter, 'emitter')
      .list(name)
      .map((entry) => entry.callback);
  },
  getMaxListeners(emitter) {
    if (typeof emitter?.getMaxListeners === 'function') return limitOf(emitter);
    return requireTarget(emitter, 'emitter').limit;
  },
  setMaxListeners(limit = defaultLimit, ...emitters) {
    requireLimit(limit, 'setMaxListeners');
    if (emitters.length === 0) defaultLimit = limit;
    for (const emitter of emitters) {
      if (typeof emitter?.setMaxListeners === 'function') emitter.setMaxListeners(limit);
      else requireTarget(emitter, 'eventTargets').limit = limit;
    }
  },
});

Object.defineProperties(EventEmitter, {
  defaultMaxListeners: {
    get: () => defaultLimit,
    set(limit) {
      defaultLimit = requireLimit(limit, 'defaultMaxListeners');
    },
    enumerable: true,
  },
  captureRejections: {
    get: () => EventEmitter.prototype[capturing],
    set(value) {
      require('internal/validate').validateBoolean(value, 'EventEmitter.captureRejections');
      EventEmitter.prototype[capturing] = value;
    },
    enumerable: true,
  },
});

for (const name of ['once', 'on', 'addAbortListener']) {
  defineLazy(EventEmitter, name, () => require('internal/events/waiting')[name]);
}

defineLazy(EventEmitter, 'EventEmitterAsyncResource', () => require('internal/events/resource'));

module.exports = EventEmitter;
