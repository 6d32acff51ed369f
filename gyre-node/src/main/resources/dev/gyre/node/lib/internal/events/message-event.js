// The web's MessageEvent, for ports and WebSockets.
'use strict';

const { Event } = require('internal/events/event');
const { defineInterface, invalidThis, requireArguments, usvString } = require('internal/webidl');

const refuse = (problem) => new TypeError(`MessageEvent constructor: ${problem}.`);
const inspect = (value) => require('util').inspect(value);

function checkedPort(value, name) {
  if (require('internal/worker/port').isPort(value)) return value;
  const shown = `eventInitDict.${name} ("${inspect(value)}")`;
  throw refuse(`Expected ${shown} to be an instance of MessagePort`);
}

function checkedPorts(ports) {
  if (typeof ports !== 'object' || typeof ports?.[Symbol.iterator] !== 'function') {
    throw refuse(`eventInitDict.ports (${inspect(ports)}) is not iterable`);
  }
  return Object.freeze(Array.from(ports, (port, index) => checkedPort(port, `ports[${index}]`)));
}

function fieldsOf({ data = null, origin = '', lastEventId = '', source = null, ports = [] }) {
  return {
    data,
    origin: usvString(origin),
    lastEventId: `${lastEventId}`,
    source: source === null ? null : checkedPort(source, 'source'),
    ports: checkedPorts(ports),
  };
}

let own;

class MessageEvent extends Event {
  #fields;

  static {
    own = (event) => {
      if (#fields in Object(event)) return event.#fields;
      throw invalidThis('MessageEvent');
    };
  }

  constructor(type, options = undefined) {
    requireArguments(arguments, 'type');
    super(type, options);
    this.#fields = fieldsOf(options ?? {});
  }

  initMessageEvent(type, bubbles, cancelable, data, origin, lastEventId, source, ports) {
    requireArguments(arguments, 'type');
    Object.assign(own(this), fieldsOf({ data, origin, lastEventId, source, ports }));
    this.initEvent(type, bubbles, cancelable);
  }

  [Symbol.for('gyre.clone')]() {
    throw require('internal/structured-clone').uncloneable();
  }
}

for (const name of ['data', 'origin', 'lastEventId', 'source', 'ports']) {
  Object.defineProperty(MessageEvent.prototype, name, {
    get() {
      return own(this)[name];
    },
    configurable: true,
  });
}

/** The event for a message that has arrived. Unlike the constructor, it keeps `undefined`. */
function eventForMessage(type, data, ports = []) {
  const event = new MessageEvent(type, { ports });
  own(event).data = data;
  return event;
}

module.exports = { MessageEvent: defineInterface(MessageEvent), eventForMessage };
