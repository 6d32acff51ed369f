// The web's Event and CustomEvent. Targets have no tree here, so an event has a single phase.
'use strict';

const { INSPECT, defineInterface, invalidThis, requireArguments } = require('internal/webidl');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

const clock = binding('performance');

/** What a target reads and changes as it dispatches `value`; undefined if that is no Event. */
let stateOf;

function own(event) {
  const state = stateOf(event);
  if (state === undefined) throw invalidThis('Event');
  return state;
}

function cancel(state) {
  if (state.cancelable && !state.isPassive) state.isCanceled = true;
}

class Event {
  #state;

  static {
    stateOf = (value) => (#state in Object(value) ? value.#state : undefined);
  }

  constructor(type, options = undefined) {
    requireArguments(arguments, 'type');
    if (options !== undefined && options !== null && typeof options !== 'function') {
      require('internal/validate').validateObject(options, 'options');
    }
    this.#state = {
      type: `${type}`,
      bubbles: Boolean(options?.bubbles),
      cancelable: Boolean(options?.cancelable),
      composed: Boolean(options?.composed),
      timeStamp: clock.now(),
      target: null,
      isTrusted: false,
      isDispatching: false,
      isPassive: false,
      isCanceled: false,
      isStopped: false,
      isStoppedAtOnce: false,
    };
  }

  initEvent(type, bubbles = false, cancelable = false) {
    requireArguments(arguments, 'type');
    const state = own(this);
    if (state.isDispatching) return;
    Object.assign(state, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable });
  }

  stopImmediatePropagation() {
    Object.assign(own(this), { isStopped: true, isStoppedAtOnce: true });
  }

  stopPropagation() {
    own(this).isStopped = true;
  }

  preventDefault() {
    cancel(own(this));
  }

  composedPath() {
    return own(this).isDispatching ? [this.target] : [];
  }

  get currentTarget() {
    return own(this).isDispatching ? this.target : null;
  }

  get srcElement() {
    return own(this).target;
  }

  get eventPhase() {
    return own(this).isDispatching ? PHASES.AT_TARGET : PHASES.NONE;
  }

  get defaultPrevented() {
    return own(this).isCanceled;
  }

  get returnValue() {
    return !own(this).isCanceled;
  }

  get cancelBubble() {
    return own(this).isStopped;
  }

  set cancelBubble(value) {
    own(this).isStopped ||= Boolean(value);
  }

  [INSPECT](depth, options, inspect) {
    const { type, isCanceled: defaultPrevented, cancelable, timeStamp } = own(this);
    const { name } = this.constructor;
    if (depth < 0) return name;
    return `${name} ${inspect({ type, defaultPrevented, cancelable, timeStamp }, options)}`;
  }
}

for (const name of 'type target bubbles cancelable composed timeStamp isTrusted'.split(' ')) {
  Object.defineProperty(Event.prototype, name, {
    get() {
      return own(this)[name];
    },
    configurable: true,
  });
}

class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    requireArguments(arguments, 'type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    if (#detail in Object(this)) return this.#detail;
    throw invalidThis('CustomEvent');
  }
}

defineInterface(Event);
defineInterface(CustomEvent);
for (const [name, value] of Object.entries(PHASES)) {
  Object.defineProperty(Event, name, { value, enumerable: true });
}

/** An event that the runtime itself fires. */
function trustedEvent(type) {
  const event = new Event(type);
  stateOf(event).isTrusted = true;
  return event;
}

module.exports = { CustomEvent, Event, stateOf, trustedEvent };
