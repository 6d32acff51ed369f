// The web's CloseEvent and ErrorEvent.
'use strict';

const { Event } = require('internal/events/event');
const { defineInterface, requireArguments, usvString } = require('internal/webidl');

class CloseEvent extends Event {
  #code;
  #reason;
  #wasClean;

  constructor(type, options = undefined) {
    requireArguments(arguments, 'type');
    super(type, options);
    const { code = 0, reason = '', wasClean = false } = options ?? {};
    this.#code = code & 0xffff;
    this.#reason = usvString(reason);
    this.#wasClean = Boolean(wasClean);
  }

  get wasClean() {
    return this.#wasClean;
  }

  get code() {
    return this.#code;
  }

  get reason() {
    return this.#reason;
  }
}

/** As in Node 24, it is no global: programs meet it only as the event of a WebSocket. */
class ErrorEvent extends Event {
  #error;

  constructor(type, { error }) {
    super(type);
    this.#error = error;
  }

  get error() {
    return this.#error;
  }

  get message() {
    return this.#error.message;
  }

  get filename() {
    return '';
  }

  get lineno() {
    return 0;
  }

  get colno() {
    return 0;
  }
}

exports.CloseEvent = defineInterface(CloseEvent);
exports.ErrorEvent = defineInterface(ErrorEvent);
