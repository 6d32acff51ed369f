// Makes the language's clocks and random numbers follow the simulation, and offers gyre:sim.
'use strict';

const native = binding('simulation');

/** The engine's own read the system. This takes a global object, so that it serves vm too. */
exports.applyTo = function applyTo(scope) {
  const { Date: RealDate, Intl, Math } = scope;
  const now = () => native.epochMillis();

  RealDate.now = now;
  scope.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (_, args, type) =>
      Reflect.construct(RealDate, args.length > 0 ? args : [now()], type),
  });

  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const { get: boundFormat } = Object.getOwnPropertyDescriptor(formats, 'format');
  formats.formatToParts = function (date = now()) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(formats, 'format', {
    get() {
      const format = boundFormat.call(this);
      return (date = now()) => format(date);
    },
  });

  Math.random = function random() {
    return native.random();
  };
};

const disturb = (how, ...values) => native.disturb(how, values.map(String));

/** The module gyre:sim. With no port, a function is about every server. */
exports.faults = {
  latency: (least, most = least) => void disturb('latency', least, most),
  workTime: (least, most = least) => void disturb('workTime', least, most),
  resets: (probability) => void disturb('resets', probability),
  datagramLoss: (probability) => void disturb('datagramLoss', probability),
  reset: (port = -1) => void disturb('reset', port),
  partition: (port = -1) => void disturb('partition', port),
  heal: (port = -1) => void disturb('heal', port),

  failDisk(call, code, { path = '/', probability = 1 } = {}) {
    const fault = disturb('failDisk', call, code, probability, require('path').resolve(path));
    const close = () => native.undo(fault);
    return { close, [Symbol.dispose]: close };
  },
};

exports.applyTo(globalThis);
