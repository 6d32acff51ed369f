// Makes Date and Math.random follow the simulation. The engine's own read the system.
'use strict';

const native = binding('process');

const RealDate = Date;
const now = () => native.epochMillis();

RealDate.now = now;
globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
  apply: () => new RealDate(now()).toString(),
  construct: (_, args, type) => Reflect.construct(RealDate, args.length > 0 ? args : [now()], type),
});

Math.random = function random() {
  return native.random();
};
