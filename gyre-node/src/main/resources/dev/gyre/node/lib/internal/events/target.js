// The web's EventTarget.
'use strict';

const { INSPECT, defineInterface, invalidThis, requireArguments } = require('internal/webidl');

const errors = () => require('internal/errors');

/** An option of addEventListener, for clean-up that stopImmediatePropagation must not skip. */
const UNSTOPPABLE = Symbol('unstoppable');
/** An option of addEventListener, for a listener that takes what `emit` is given. */
const TAKES_VALUE = Symbol('takesValue');
/** A subclass's method under this symbol hears of the new number of listeners to a type. */
const LISTENERS_CHANGED = Symbol('listenersChanged');
const NONE = Object.freeze([]);

/** The Registry of `value`; undefined if that is no EventTarget. */
let registryOf;

function throwLater(error) {
  process.nextTick(() => {
    throw error;
  });
}

/** A target's listeners. A list is replaced and never changed, so a dispatch needs no copy. */
class Registry {
  #target;
  #lists = new Map();
  #hasWarned = false;
  limit = require('events').defaultMaxListeners;

  /** The values of the target's `on…` attributes, by type. */
  handlers = new Map();

  constructor(target) {
    this.#target = target;
  }

  list(type) {
    return this.#lists.get(type) ?? NONE;
  }

  types() {
    return [...this.#lists.keys()];
  }

  find(type, callback, capture) {
    return this.list(type).find(
      (entry) => entry.callback === callback && entry.capture === capture,
    );
  }

  add(type, entry) {
    const list = [...this.list(type), entry];
    this.#store(type, list);
    if (this.limit > 0 && list.length > this.limit && !this.#hasWarned) {
      this.#hasWarned = true;
      const { warnOfTargetLeak } = require('internal/events/failures');
      warnOfTargetLeak(this.#target, type, list.length, this.limit);
    }
  }

  remove(type, entry) {
    entry.isRemoved = true;
    entry.subscription?.[Symbol.dispose]();
    this.#store(
      type,
      this.list(type).filter((other) => other !== entry),
    );
  }

  /** Makes an event only if a listener takes one. Returns whether there were listeners. */
  emit(type, value, makeEvent) {
    const list = this.list(type);
    if (list.every((entry) => entry.takesValue)) {
      for (const entry of list) {
        if (entry.isRemoved) continue;
        if (entry.once) this.remove(type, entry);
        this.#notify(entry.callback, value);
      }
    } else {
      const event = makeEvent();
      this.dispatch(event, require('internal/events/event').stateOf(event), { value });
    }
    return list.length > 0;
  }

  dispatch(event, state, emitted) {
    const { type } = state;
    Object.assign(state, { target: this.#target, isDispatching: true });
    for (const entry of this.list(type)) {
      if (entry.isRemoved || (state.isStoppedAtOnce && !entry.isUnstoppable)) continue;
      if (entry.once) this.remove(type, entry);
      state.isPassive = entry.passive;
      this.#notify(entry.callback, emitted && entry.takesValue ? emitted.value : event);
    }
    Object.assign(state, { isDispatching: false, isPassive: false });
  }

  #notify(callback, event) {
    try {
      const result =
        typeof callback === 'function'
          ? Reflect.apply(callback, this.#target, [event])
          : callback.handleEvent?.(event);
      if (typeof result?.then === 'function') result.then(undefined, throwLater);
    } catch (error) {
      throwLater(error);
    }
  }

  #store(type, list) {
    if (list.length === 0) this.#lists.delete(type);
    else this.#lists.set(type, list);
    this.#target[LISTENERS_CHANGED]?.(type, list.length);
  }
}

function own(target) {
  const registry = registryOf(target);
  if (registry === undefined) throw invalidThis('EventTarget');
  return registry;
}

function isListener(callback) {
  if (callback === undefined || callback === null) return false;
  if (Object(callback) === callback) return true;
  throw errors().invalidArgType('listener', 'an instance of EventListener', callback);
}

function optionsOf(options) {
  if (typeof options === 'boolean') return { capture: options };
  if (options === undefined || options === null) return {};
  if (Object(options) === options) return options;
  throw errors().invalidArgType('options', 'of type object', options);
}

function warnOfNoListener(target, type, callback) {
  const warning = new Error(`addEventListener called with ${callback} which has no effect.`);
  const name = 'AddEventListenerArgumentTypeWarning';
  process.emitWarning(Object.assign(warning, { name, target, type }));
}

class EventTarget {
  #registry;

  static {
    registryOf = (value) =>
      #registry in Object(value) ? (value.#registry ??= new Registry(value)) : undefined;
  }

  addEventListener(type, callback, options = undefined) {
    const registry = own(this);
    requireArguments(arguments, 'type', 'listener');
    const { capture, once, passive, signal, [UNSTOPPABLE]: isUnstoppable } = optionsOf(options);
    if (signal !== undefined) require('internal/abort').requireSignal(signal, 'options.signal');
    if (!isListener(callback)) return warnOfNoListener(this, type, callback);
    const name = `${type}`;
    if (signal?.aborted || registry.find(name, callback, Boolean(capture))) return undefined;
    const entry = { callback, capture: Boolean(capture), once, passive, isUnstoppable };
    entry.takesValue = options?.[TAKES_VALUE];
    if (signal !== undefined) {
      const remove = () => registry.remove(name, entry);
      entry.subscription = require('internal/abort').addAbortListener(signal, remove);
    }
    return registry.add(name, entry);
  }

  removeEventListener(type, callback, options = undefined) {
    const registry = own(this);
    requireArguments(arguments, 'type', 'listener');
    if (!isListener(callback)) return;
    const entry = registry.find(`${type}`, callback, options === true || !!options?.capture);
    if (entry !== undefined) registry.remove(`${type}`, entry);
  }

  dispatchEvent(event) {
    const registry = own(this);
    requireArguments(arguments, 'event');
    const state = require('internal/events/event').stateOf(event);
    if (state === undefined) throw errors().invalidArgType('event', 'an instance of Event', event);
    if (state.isDispatching) {
      const message = `The event "${state.type}" is already being dispatched`;
      throw errors().codedError(Error, 'ERR_EVENT_RECURSION', message);
    }
    registry.dispatch(event, state);
    return !state.isCanceled;
  }

  [INSPECT](depth) {
    own(this);
    return depth < 0 ? this.constructor.name : `${this.constructor.name} {}`;
  }
}

defineInterface(EventTarget);

/** Fires an event of the runtime's own, which is made only if someone listens. */
function fire(target, type) {
  const registry = own(target);
  if (registry.list(type).length === 0) return;
  const { stateOf, trustedEvent } = require('internal/events/event');
  const event = trustedEvent(type);
  registry.dispatch(event, stateOf(event));
}

/** Gives a class the attribute `on<type>`. A handler keeps its place when it is replaced. */
function defineHandler({ prototype }, type) {
  function callHandler(event) {
    return own(this).handlers.get(type).call(this, event);
  }
  Object.defineProperty(prototype, `on${type}`, {
    get() {
      return own(this).handlers.get(type) ?? null;
    },
    set(handler) {
      const { handlers } = own(this);
      if (typeof handler === 'function') {
        handlers.set(type, handler);
        this.addEventListener(type, callHandler);
      } else {
        handlers.delete(type);
        this.removeEventListener(type, callHandler);
      }
    },
    enumerable: true,
    configurable: true,
  });
}

module.exports = {
  EventTarget,
  LISTENERS_CHANGED,
  TAKES_VALUE,
  UNSTOPPABLE,
  defineHandler,
  fire,
  registryOf,
};
