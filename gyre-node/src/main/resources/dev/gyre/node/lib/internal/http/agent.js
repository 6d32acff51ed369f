// http.Agent: the pool of a client's sockets. Packages subclass it and read its three tables, each
// of which has a list for every name that `getName` gives.
'use strict';

const EventEmitter = require('events');
const net = require('net');
const { invalidArgValue, outOfRange } = require('internal/errors');
const { validateNumber, validateString } = require('internal/validate');

/** On a request that waits for a socket: the options to connect with. */
const CONNECT_OPTIONS = Symbol('connectOptions');

/** An option: plain requests, too, go through a proxy in a tunnel. */
const ALWAYS_TUNNELS = Symbol('alwaysTunnels');

/** On a request whose tunnel is being opened. */
const GIVE_UP_CONNECTING = Symbol('giveUpConnecting');

const PROXIES = Symbol('proxies');
const proxies = () => require('internal/http/proxies');

const DEFAULT_TIMEOUT_BUFFER = 1000;

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  EventEmitter.call(this);
  // To net, a path would be that of a Unix socket.
  const given = { __proto__: null, ...options, path: null };
  if (given.noDelay === undefined) given.noDelay = true;
  this.options = given;
  this.defaultPort = given.defaultPort || 80;
  this.protocol = given.protocol || 'http:';
  this.requests = Object.create(null);
  this.sockets = Object.create(null);
  this.freeSockets = Object.create(null);
  this.keepAlive = given.keepAlive || false;
  this.keepAliveMsecs = given.keepAliveMsecs || 1000;
  this.maxSockets = given.maxSockets || Agent.defaultMaxSockets;
  this.maxFreeSockets = given.maxFreeSockets || 256;
  this.maxTotalSockets = given.maxTotalSockets === undefined ? Infinity : given.maxTotalSockets;
  this.totalSocketCount = 0;
  this.scheduling = given.scheduling || 'lifo';
  const buffer = given.agentKeepAliveTimeoutBuffer;
  this.agentKeepAliveTimeoutBuffer =
    Number.isFinite(buffer) && buffer >= 0 ? buffer : DEFAULT_TIMEOUT_BUFFER;
  if (this.scheduling !== 'fifo' && this.scheduling !== 'lifo') {
    throw invalidArgValue('scheduling', this.scheduling, "must be one of: 'fifo', 'lifo'");
  }
  validateNumber(this.maxTotalSockets, 'maxTotalSockets');
  if (!(this.maxTotalSockets >= 1)) {
    throw outOfRange('maxTotalSockets', '>= 1', this.maxTotalSockets);
  }
  if (given.proxyEnv) {
    this[PROXIES] = new (proxies().Proxies)(given.proxyEnv);
    // A subclass sets its protocol only after this.
    this[PROXIES].check(this instanceof require('https').Agent ? 'https:' : 'http:');
  }
  this.on('free', onFree);
}
Object.setPrototypeOf(Agent.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Agent, EventEmitter);
Agent.defaultMaxSockets = Infinity;

const countIn = (table, name) => table[name]?.length ?? 0;

function addTo(table, name, item) {
  const list = (table[name] ??= []);
  if (!list.includes(item)) list.push(item);
}

function removeFrom(table, name, item) {
  const index = table[name]?.indexOf(item) ?? -1;
  if (index >= 0) table[name].splice(index, 1);
  if (table[name]?.length === 0) delete table[name];
}

function takeFrom(table, name, fromFront) {
  const item = fromFront ? table[name]?.shift() : table[name]?.pop();
  if (table[name]?.length === 0) delete table[name];
  return item;
}

/** The agent's options win over the request's. */
function connectOptionsOf(agent, request, given) {
  const options = { __proto__: null, ...given, ...agent.options };
  if (options.socketPath) options.path = options.socketPath;
  if (!options.servername && options.servername !== '') {
    options.servername = serverNameOf(request, options.host);
  }
  return options;
}

/** What TLS is to ask for: the name in the Host field, and never an address. */
function serverNameOf(request, host) {
  const authority = request.getHeader('host');
  if (authority) {
    validateString(authority, 'options.headers.host');
    const end = authority.startsWith('[') ? authority.indexOf(']') : -1;
    host = end > 0 ? authority.slice(1, end) : authority.split(':', 1)[0];
  }
  return net.isIP(host) ? '' : host;
}

const tunnels = (agent) => agent.protocol === 'https:' || agent.options[ALWAYS_TUNNELS];

/** The proxy that takes the request itself, with its whole URL. */
function forwardingProxyOf(agent, options) {
  return agent?.[PROXIES] && !tunnels(agent) ? agent[PROXIES].find('http:', options) : undefined;
}

/** Returns the socket, or calls back with it. */
function connect(agent, request, options, settle) {
  const proxy = agent[PROXIES]?.find(agent.protocol, options);
  if (proxy === undefined) return agent.createConnection(options, settle);
  if (!tunnels(agent)) return proxies().connectTo(proxy, options);
  const opening = proxies().tunnel(proxy, options, (error, socket) => {
    request[GIVE_UP_CONNECTING] = undefined;
    if (error || agent.protocol !== 'https:') return settle(error, socket);
    try {
      settle(null, agent.createConnection({ ...options, socket }));
    } catch (refused) {
      socket.destroy();
      settle(refused);
    }
  });
  request[GIVE_UP_CONNECTING] = (error) => opening.destroy(error);
}

function assign(agent, request, socket) {
  request.onSocket(socket);
  const { timeout } = request;
  if (timeout !== undefined && timeout !== (agent.options.timeout || 0)) socket.setTimeout(timeout);
}

function discardOnError() {
  this.destroy();
  this.emit('agentRemove');
}

/** A socket that can take a request gets one that waits, or is kept for later, or is closed. */
function onFree(socket, options) {
  if (!socket.writable) return socket.destroy();
  const name = this.getName(options);
  const waiting = takeFrom(this.requests, name, true);
  if (waiting) return assign(this, waiting, socket);
  const mayKeep =
    this.keepAlive &&
    socket._httpMessage?.shouldKeepAlive &&
    countIn(this.freeSockets, name) < this.maxFreeSockets &&
    countIn(this.freeSockets, name) + countIn(this.sockets, name) <= this.maxSockets &&
    this.totalSocketCount <= this.maxTotalSockets &&
    // A request to another host may be waiting for this socket's place in the total.
    !(this.totalSocketCount >= this.maxTotalSockets && nextToConnect(this, name));
  if (!mayKeep || !this.keepSocketAlive(socket)) return socket.destroy();
  socket._httpMessage = null;
  this.removeSocket(socket, options);
  socket.once('error', discardOnError);
  addTo(this.freeSockets, name, socket);
}

/** The name whose waiting request may have a new socket, if any. `preferred` comes first. */
function nextToConnect(agent, preferred) {
  const hasRoom = (name) =>
    countIn(agent.requests, name) > 0 && countIn(agent.sockets, name) < agent.maxSockets;
  return hasRoom(preferred) ? preferred : Object.keys(agent.requests).find(hasRoom);
}

function connectForWaiting(agent, name) {
  const request = agent.requests[name][0];
  agent.createSocket(request, request[CONNECT_OPTIONS], (error, socket) => {
    if (!error) return socket.emit('free');
    if (!agent.requests[name]?.includes(request)) return;
    removeFrom(agent.requests, name, request);
    request.onSocket(socket, error);
    if (nextToConnect(agent, name) === name) process.nextTick(connectIfWaiting, agent, name);
  });
}

function connectIfWaiting(agent, preferred) {
  const name = agent.totalSocketCount < agent.maxTotalSockets && nextToConnect(agent, preferred);
  if (name) connectForWaiting(agent, name);
}

function adopt(agent, socket, name, options) {
  function leave() {
    for (const [event, listener] of listeners) socket.removeListener(event, listener);
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  }
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    timeout: () => agent.freeSockets[name]?.includes(socket) && socket.destroy(),
    close: leave,
    agentRemove: leave,
  });
  for (const [event, listener] of listeners) socket.on(event, listener);
  addTo(agent.sockets, name, socket);
  agent.totalSocketCount++;
}

function takeFreeSocket(agent, name) {
  for (;;) {
    const socket = takeFrom(agent.freeSockets, name, agent.scheduling === 'fifo');
    if (!socket?.destroyed) return socket;
  }
}

/** How long the server says that it keeps an idle connection, in milliseconds. */
function hintedTimeout(socket) {
  const hint = socket._httpMessage?.res?.headers['keep-alive'];
  return hint?.startsWith('timeout=') ? 1000 * parseInt(hint.slice('timeout='.length), 10) : NaN;
}

Object.assign(Agent.prototype, {
  getName(options = {}) {
    const { family, host, localAddress, port, socketPath } = options;
    const familyPart = family === 4 || family === 6 ? `:${family}` : '';
    const pathPart = socketPath ? `:${socketPath}` : '';
    return `${host || 'localhost'}:${port || ''}:${localAddress || ''}${familyPart}${pathPart}`;
  },

  addRequest(request, given, port, localAddress) {
    const target = typeof given === 'string' ? { host: given, port, localAddress } : given;
    const options = connectOptionsOf(this, request, target);
    const name = this.getName(options);
    const free = takeFreeSocket(this, name);
    if (free) {
      this.reuseSocket(free, request);
      addTo(this.sockets, name, free);
      return assign(this, request, free);
    }
    if (countIn(this.sockets, name) < this.maxSockets) {
      if (this.totalSocketCount < this.maxTotalSockets) {
        return this.createSocket(request, options, (error, socket) =>
          error ? request.onSocket(socket, error) : assign(this, request, socket),
        );
      }
      // An idle socket to another host makes room.
      Object.values(this.freeSockets)[0]?.[0]?.destroy();
    }
    request[CONNECT_OPTIONS] = options;
    (this.requests[name] ??= []).push(request);
  },

  createSocket(request, given, callback) {
    const options = connectOptionsOf(this, request, given);
    const name = this.getName(options);
    options._agentKey = name;
    options.encoding = null;
    if (this.keepAlive) {
      options.keepAlive = true;
      options.keepAliveInitialDelay = this.keepAliveMsecs;
    }
    let isSettled = false;
    const settle = (error, socket) => {
      if (isSettled) return;
      isSettled = true;
      if (!error) adopt(this, socket, name, options);
      callback(error, socket);
    };
    const socket = connect(this, request, options, settle);
    if (socket) settle(null, socket);
  },

  createConnection(...args) {
    return net.createConnection(...args);
  },

  removeSocket(socket, options) {
    const name = this.getName(options);
    removeFrom(this.sockets, name, socket);
    if (!socket.writable) removeFrom(this.freeSockets, name, socket);
    connectIfWaiting(this, name);
  },

  /** The socket is closed a little before the server would, so that no request meets its end. */
  keepSocketAlive(socket) {
    const hinted = hintedTimeout(socket) - this.agentKeepAliveTimeoutBuffer;
    const own = this.options.timeout || 0;
    const timeout = hinted > 0 && hinted < own ? hinted : own;
    socket.setKeepAlive?.(true, this.keepAliveMsecs);
    socket.unref?.();
    if (socket.timeout !== timeout) socket.setTimeout?.(timeout);
    return !(hinted <= 0);
  },

  reuseSocket(socket, request) {
    socket.removeListener('error', discardOnError);
    request.reusedSocket = true;
    socket.ref?.();
  },

  destroy() {
    const lists = [...Object.values(this.freeSockets), ...Object.values(this.sockets)];
    for (const socket of lists.flat()) socket.destroy();
  },
});

/** The environment, if the command or a variable asks for its proxies. */
function environmentToObey() {
  const isAsked = '--use-env-proxy' in binding('modules').flags;
  return isAsked || process.env.NODE_USE_ENV_PROXY === '1' ? process.env : undefined;
}

function createGlobalAgent(Type, proxyEnv = environmentToObey()) {
  return new Type({ keepAlive: true, scheduling: 'lifo', timeout: 5000, proxyEnv });
}

module.exports = {
  ALWAYS_TUNNELS,
  Agent,
  GIVE_UP_CONNECTING,
  createGlobalAgent,
  environmentToObey,
  forwardingProxyOf,
};
