// What a program gets when it asks for the socket: a view that cannot disturb the frames.
'use strict';

const { http2Error } = require('internal/http2/errors');

const INNER = Symbol('http2');

const OF_SESSION = ['setTimeout', 'ref', 'unref'];
const OF_STREAM = ['on', 'once', 'end', 'emit', 'destroy', 'destroyed', 'readable', 'writable'];
const FORBIDDEN = ['pause', 'read', 'resume', 'write'];
const FORBIDDEN_TO_SESSION = [
  ...FORBIDDEN,
  ...['destroy', 'emit', 'end', 'setEncoding', 'setKeepAlive', 'setNoDelay'],
];

/** `holderOf(name)` is the object that has each property. Without a name, it is the socket. */
function view(target, forbidden, holderOf) {
  function allowed(name) {
    if (forbidden.includes(name)) throw http2Error('NO_SOCKET_MANIPULATION');
    return holderOf(name);
  }
  return new Proxy(target, {
    get(_, name) {
      const holder = allowed(name);
      return typeof holder[name] === 'function' ? holder[name].bind(holder) : holder[name];
    },
    set: (_, name, value) => Reflect.set(allowed(name), name, value),
    has: (_, name) => name in holderOf(name),
    getPrototypeOf: () => Object.getPrototypeOf(holderOf()),
  });
}

const socketOfSession = (session) =>
  view(session, FORBIDDEN_TO_SESSION, (name) => {
    if (OF_SESSION.includes(name)) return session;
    if (session[INNER].socket === undefined) throw http2Error('SOCKET_UNBOUND');
    return session[INNER].socket;
  });

const socketOfStream = (stream) =>
  (stream[INNER].socketView ??= view(stream, FORBIDDEN, (name) => {
    const { session } = stream;
    if (OF_STREAM.includes(name) || session === undefined) return stream;
    return name === 'setTimeout' ? session : (session[INNER].socket ?? stream);
  }));

module.exports = { INNER, socketOfSession, socketOfStream };
