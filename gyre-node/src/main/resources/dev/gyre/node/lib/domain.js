// The stack of domains travels in the asynchronous context, as the store of an AsyncLocalStorage does.
'use strict';

const EventEmitter = require('events');
const { codedError } = require('internal/errors');
const lifecycle = require('internal/lifecycle');

if (lifecycle.capture !== null) {
  const message =
    'A callback was registered through process.setUncaughtExceptionCaptureCallback(), which is ' +
    'mutually exclusive with using the `domain` module';
  throw codedError(Error, 'ERR_DOMAIN_CALLBACK_NOT_AVAILABLE', message);
}

const context = binding('context');
const STACK = Symbol('domains');

/**
 * A callback's own context is gone when its error arrives. So this keeps the last stack that was
 * set, the frame that holds it, and the frame with which that callback began.
 */
let latest = {};

const stack = () => context.current()?.get(STACK) ?? [];
const isObject = (value) => Object(value) === value;

function setStack(domains) {
  const outer = context.current();
  const frame = new Map(outer).set(STACK, domains);
  const isSameCallback = latest.frame !== undefined && outer === latest.frame;
  if (latest.frame === undefined) process.nextTick(() => (latest = {}));
  latest = { domains, frame, began: isSameCallback ? latest.began : outer };
  context.swap(frame);
}

function setDomain(target, value) {
  Object.defineProperty(target, 'domain', { value, writable: true, configurable: true });
}

function mark(error, domain, details) {
  if (!isObject(error)) return;
  setDomain(error, domain);
  Object.assign(error, details);
}

/** A domain's listeners run outside it, so that their own errors go to the domain around it. */
function outside(domain, action) {
  const domains = stack();
  setStack(domains.slice(0, domains.includes(domain) ? domains.indexOf(domain) : undefined));
  const result = action();
  setStack(domains);
  return result;
}

/** Returns whether a domain took the error. */
function offer(error) {
  const domains = stack();
  const domain = domains.at(-1);
  if (domain === undefined) return false;
  mark(error, domain, { domainThrown: true });
  setStack(domains.slice(0, domains.indexOf(domain)));
  if (domain.listenerCount('error') === 0) return offer(error);
  try {
    domain.emit('error', error);
    return true;
  } catch (fromListener) {
    if (offer(fromListener)) return true;
    throw fromListener;
  }
}

lifecycle.domains = {
  offer(error) {
    if (latest.frame !== undefined && latest.began === context.current()) setStack(latest.domains);
    const isTaken = offer(error);
    setStack([]);
    latest = {};
    return isTaken;
  },
};

class Domain extends EventEmitter {
  members = [];

  enter() {
    setStack([...stack(), this]);
  }

  exit() {
    const depth = stack().lastIndexOf(this);
    if (depth >= 0) setStack(stack().slice(0, depth));
  }

  add(member) {
    if (member.domain === this) return;
    // A domain that is inside the member cannot also be around it.
    for (let outer = this.domain; outer; outer = outer.domain) if (outer === member) return;
    member.domain?.remove(member);
    setDomain(member, this);
    this.members.push(member);
    if (typeof member._onTimeout === 'function') member._onTimeout = this.bind(member._onTimeout);
  }

  remove(member) {
    member.domain = null;
    this.members = this.members.filter((other) => other !== member);
  }

  run(fn, ...args) {
    return this.bind(fn).apply(this, args);
  }

  /** If `fn` throws, the domain stays entered, which is how it comes to hear of the error. */
  bind(fn) {
    const domain = this;
    function bound(...args) {
      domain.enter();
      const result = Reflect.apply(fn, this, args);
      domain.exit();
      return result;
    }
    setDomain(bound, this);
    return bound;
  }

  intercept(fn) {
    const domain = this;
    return function intercepted(error, ...args) {
      if (!(error instanceof Error)) return domain.bind(fn).apply(this, args);
      mark(error, domain, { domainBound: fn, domainThrown: false });
      domain.emit('error', error);
      return undefined;
    };
  }
}

const { init } = EventEmitter;
const { emit } = EventEmitter.prototype;

EventEmitter.usingDomains = true;

EventEmitter.init = function initInDomain(options) {
  setDomain(this, this instanceof Domain ? null : (stack().at(-1) ?? null));
  init.call(this, options);
};

EventEmitter.prototype.emit = function emitInDomain(name, ...args) {
  const { domain } = this;
  if (!domain || this === process) return emit.call(this, name, ...args);
  if (name !== 'error' || this.listenerCount('error') > 0) {
    return domain.bind(emit).call(this, name, ...args);
  }
  const error = args[0] || codedError(Error, 'ERR_UNHANDLED_ERROR', 'Unhandled error.');
  mark(error, domain, { domainEmitter: this, domainThrown: false });
  outside(domain, () => domain.emit('error', error));
  return false;
};

process.setUncaughtExceptionCaptureCallback = () => {
  const message =
    'The `domain` module is in use, which is mutually exclusive with calling ' +
    'process.setUncaughtExceptionCaptureCallback()';
  throw codedError(Error, 'ERR_DOMAIN_CANNOT_SET_UNCAUGHT_EXCEPTION_CAPTURE', message);
};

const active = {
  get: () => stack().at(-1) ?? null,
  set: (domain) => setStack(domain ? [domain] : []),
  enumerable: true,
};
Object.defineProperty(process, 'domain', active);
Object.defineProperties(exports, { active, _stack: { get: stack } });

exports.Domain = Domain;
exports.create = exports.createDomain = () => new Domain();
