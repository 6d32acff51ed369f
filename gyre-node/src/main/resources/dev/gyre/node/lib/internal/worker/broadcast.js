// BroadcastChannel: to every other channel of the same name, in any thread of the program.
'use strict';

const { EventTarget, defineHandler } = require('internal/events/target');
const {
  INSPECT,
  defineInterface,
  invalidThis,
  requireArguments,
  showFields,
} = require('internal/webidl');
const { namedMailbox } = require('internal/worker/endpoint');
const { connect } = require('internal/worker/port');

class BroadcastChannel extends EventTarget {
  #name;
  #endpoint;

  constructor(name) {
    requireArguments(arguments, 'name');
    super();
    this.#name = `${name}`;
    this.#endpoint = connect(this, namedMailbox(`channel ${this.#name}`));
    this.#endpoint.setStarted(true).setRef(true);
  }

  get name() {
    return BroadcastChannel.#checked(this).#name;
  }

  postMessage(message) {
    const endpoint = BroadcastChannel.#checked(this).#endpoint;
    requireArguments(arguments, 'message');
    if (endpoint.isClosed) {
      const DOMException = require('internal/dom-exception');
      throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    }
    endpoint.post(message);
  }

  close() {
    BroadcastChannel.#checked(this).#endpoint.setStarted(false).close();
  }

  ref() {
    BroadcastChannel.#checked(this).#endpoint.setRef(true);
    return this;
  }

  unref() {
    BroadcastChannel.#checked(this).#endpoint.setRef(false);
    return this;
  }

  [INSPECT](depth, options) {
    const fields = { name: BroadcastChannel.#checked(this).name, active: !this.#endpoint.isClosed };
    return depth < 0 ? 'BroadcastChannel' : showFields(this, fields, depth, options);
  }

  static #checked(value) {
    if (#name in Object(value)) return value;
    throw invalidThis('BroadcastChannel');
  }
}

defineHandler(BroadcastChannel, 'message');
defineHandler(BroadcastChannel, 'messageerror');

exports.BroadcastChannel = defineInterface(BroadcastChannel);
