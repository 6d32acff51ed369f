// MessageChannel and MessagePort.
'use strict';

const { codedError } = require('internal/errors');
const { NodeEventTarget } = require('internal/events/node-target');
const { LISTENERS_CHANGED, defineHandler, registryOf } = require('internal/events/target');
const cloning = require('internal/structured-clone');
const { CONSTRUCTING, INSPECT, invalidThis, showFields } = require('internal/webidl');
const { Endpoint, mailboxPair } = require('internal/worker/endpoint');

/** The Endpoint of each port and broadcast channel. */
const endpoints = new WeakMap();

const isPort = (value) => value instanceof MessagePort && endpoints.has(value);
const portOn = (mailbox) => new MessagePort(CONSTRUCTING, mailbox);

function own(port) {
  const endpoint = endpoints.get(port);
  if (endpoint === undefined) throw invalidThis('MessagePort');
  return endpoint;
}

/** Opens the mailbox, and makes its messages the events of `target`. */
function connect(target, mailbox, close) {
  const emitter = (type) => (value, transferred) =>
    registryOf(target).emit(type, value, () => {
      const { eventForMessage } = require('internal/events/message-event');
      return eventForMessage(type, value, transferred?.filter(isPort));
    });
  const listener = { message: emitter('message'), error: emitter('messageerror'), close };
  endpoints.set(target, new Endpoint(mailbox, listener));
  return own(target);
}

class MessagePort extends NodeEventTarget {
  #isListenedTo = false;

  constructor(key = undefined, mailbox = undefined) {
    if (key !== CONSTRUCTING) {
      throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
    }
    super();
    connect(this, mailbox, () => {
      const { trustedEvent } = require('internal/events/event');
      this.dispatchEvent(trustedEvent('close'));
    });
  }

  postMessage(value, transferList = undefined) {
    const endpoint = own(this);
    if (arguments.length === 0) {
      const message = 'Not enough arguments to MessagePort.postMessage';
      throw codedError(TypeError, 'ERR_MISSING_ARGS', message);
    }
    const transfers = cloning.transfersOf(transferList);
    if (transfers.includes(this)) throw cloning.cannotClone('Transfer list contains source port');
    endpoint.post(value, transfers);
  }

  start() {
    own(this).setStarted(true);
  }

  close(callback = undefined) {
    if (typeof callback === 'function') this.once('close', callback);
    own(this).close();
  }

  ref() {
    own(this).setRef(true);
  }

  unref() {
    own(this).setRef(false);
  }

  hasRef() {
    return !own(this).isClosed && own(this).hasRef;
  }

  /** Messages flow, and keep the thread alive, while someone listens for them. */
  [LISTENERS_CHANGED](type, count) {
    if (type !== 'message' || this.#isListenedTo === count > 0) return;
    this.#isListenedTo = count > 0;
    own(this).setStarted(this.#isListenedTo).setRef(this.#isListenedTo);
  }

  [cloning.CLONE]() {
    throw cloning.notListed();
  }

  [cloning.TRANSFER]() {
    if (!own(this).isClosed) return () => ['MessagePort', own(this).detach()];
    throw cloning.cannotClone('MessagePort in transfer list is already detached');
  }

  [INSPECT](depth, options) {
    if (!isPort(this)) return this;
    const fields = own(this).isClosed ? { active: false } : { active: true, refed: this.hasRef() };
    return showFields(this, fields, depth, options);
  }
}

defineHandler(MessagePort, 'message');
defineHandler(MessagePort, 'messageerror');

function MessageChannel() {
  if (new.target === undefined) {
    const message = 'Cannot call constructor without `new`';
    throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  }
  [this.port1, this.port2] = mailboxPair().map(portOn);
}

function receiveMessageOnPort(port) {
  if (endpoints.has(port)) return own(port).receive();
  const message = 'The "port" argument must be a MessagePort instance';
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

module.exports = { MessageChannel, MessagePort, connect, isPort, portOn, receiveMessageOnPort };
