// Five channels that together report one operation.
'use strict';

const { Channel, channel } = require('internal/diagnostics/channel');
const { invalidArgType } = require('internal/errors');
const { validateFunction } = require('internal/validate');

const EVENTS = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];

function channelFor(source, event) {
  if (typeof source === 'string') return channel(`tracing:${source}:${event}`);
  if (typeof source !== 'object' || source === null) {
    throw invalidArgType(
      'nameOrChannels',
      'of type string or an instance of TracingChannel or Object',
      source,
    );
  }
  if (source[event] instanceof Channel) return source[event];
  throw invalidArgType(`nameOrChannels.${event}`, 'an instance of Channel', source[event]);
}

class TracingChannel {
  constructor(source) {
    for (const event of EVENTS)
      Object.defineProperty(this, event, { value: channelFor(source, event) });
  }

  get hasSubscribers() {
    return EVENTS.some((event) => this[event].hasSubscribers);
  }

  subscribe(handlers) {
    for (const event of EVENTS) if (handlers[event]) this[event].subscribe(handlers[event]);
  }

  unsubscribe(handlers) {
    return EVENTS.map(
      (event) => !handlers[event] || this[event].unsubscribe(handlers[event]),
    ).every(Boolean);
  }

  traceSync(fn, context = {}, thisArg = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    return this.#span(context, () => (context.result = Reflect.apply(fn, thisArg, args)));
  }

  tracePromise(fn, context = {}, thisArg = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    const settled = () => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    return this.#span(context, () =>
      Promise.resolve(Reflect.apply(fn, thisArg, args)).then(
        (result) => {
          context.result = result;
          settled();
          return result;
        },
        (error) => {
          this.#failed(context, error);
          settled();
          throw error;
        },
      ),
    );
  }

  traceCallback(fn, position = -1, context = {}, thisArg = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    const tracer = this;
    function traced(...outcome) {
      if (outcome[0]) tracer.#failed(context, outcome[0]);
      else context.result = outcome[1];
      return tracer.asyncStart.runStores(context, () => {
        try {
          return Reflect.apply(callback, this, outcome);
        } finally {
          tracer.asyncEnd.publish(context);
        }
      });
    }
    return this.#span(context, () => Reflect.apply(fn, thisArg, args.with(position, traced)));
  }

  #span(context, action) {
    return this.start.runStores(context, () => {
      try {
        return action();
      } catch (error) {
        this.#failed(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  #failed(context, error) {
    context.error = error;
    this.error.publish(context);
  }
}

module.exports = { TracingChannel };
