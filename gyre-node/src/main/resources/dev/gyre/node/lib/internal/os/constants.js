// os.constants, with the values that Linux has.
'use strict';

const table = (members) => Object.assign(Object.create(null), members);

/** libuv numbers its own errors from here. */
const FIRST_INVENTED = 3000;

const errno = table();
for (const [number, [name]] of binding('util').systemErrors()) {
  if (-number < FIRST_INVENTED) errno[name] = -number;
}
Object.assign(errno, {
  ECHILD: 10,
  EDOM: 33,
  EDEADLK: 35,
  EINPROGRESS: 115,
  ESTALE: 116,
  EDQUOT: 122,
});
Object.assign(errno, { EWOULDBLOCK: errno.EAGAIN, EOPNOTSUPP: errno.ENOTSUP });

module.exports = table({
  UV_UDP_REUSEADDR: 4,
  dlopen: table({ RTLD_LAZY: 1, RTLD_NOW: 2, RTLD_GLOBAL: 256, RTLD_LOCAL: 0, RTLD_DEEPBIND: 8 }),
  errno,
  signals: require('internal/os/signals').signals,
  priority: table({
    PRIORITY_LOW: 19,
    PRIORITY_BELOW_NORMAL: 10,
    PRIORITY_NORMAL: 0,
    PRIORITY_ABOVE_NORMAL: -7,
    PRIORITY_HIGH: -14,
    PRIORITY_HIGHEST: -20,
  }),
});
