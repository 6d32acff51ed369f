// cluster in a worker, whose servers get their sockets or their connections from the primary.
'use strict';

const { Link } = require('internal/cluster/link');
const role = require('internal/cluster/role');
const { Worker } = require('internal/cluster/worker');

/** Each server or UDP socket that the primary has served, with its handle, by the share's key. */
const served = new Map();
/** For each place, the numbers that this worker's servers there have taken. */
const indexes = new Map();
let worker;
let link;

/** Stands in for the listener of a server whose connections the primary accepts. */
class RemoteListener {
  #address;
  #keepAlive;

  constructor(address) {
    this.#address = address;
    // Like a real listener, it keeps the process alive even if the channel does not.
    this.#keepAlive = require('timers').setInterval(() => {}, 2 ** 31 - 1);
  }

  address() {
    return typeof this.#address === 'string' ? this.#address : { ...this.#address };
  }

  start(onConnection) {
    this.onConnection = onConnection;
  }

  close() {
    this.#keepAlive.close();
  }

  ref() {
    this.#keepAlive.ref();
  }

  unref() {
    this.#keepAlive.unref();
  }
}

/** Returns the lowest free number, and the function that frees it. */
function takeIndex({ address, port, addressType, fd }) {
  const name = JSON.stringify([address, port, addressType, fd]);
  const taken = indexes.get(name) ?? new Set();
  let index = 0;
  while (taken.has(index)) index++;
  indexes.set(name, taken.add(index));
  return [index, () => taken.delete(index) && taken.size === 0 && indexes.delete(name)];
}

/** Calls `done(errno, handle)`. Tools that watch a cluster replace it under this name of Node's. */
function getServer(owner, place, done) {
  const [index, freeIndex] = takeIndex(place);
  link.ask({ act: 'queryServer', place: { ...place, index } }, undefined, (reply, copy) => {
    if (!reply || reply.errno) {
      freeIndex();
      return reply && done(reply.errno, null);
    }
    const { key } = reply;
    const handle = copy ?? new RemoteListener(reply.sockname);
    const { close } = handle;
    handle.close = () => {
      if (served.get(key)?.handle !== handle) return;
      served.delete(key);
      freeIndex();
      link.tell({ act: 'close', key });
      close.call(handle);
    };
    served.set(key, { owner, handle });
    const { address, addressType, fd } = place;
    const { port = place.port } = handle.address();
    owner.prependOnceListener('listening', () => {
      worker.state = 'listening';
      link.tell({ act: 'listening', address, addressType, fd, port });
    });
    done(0, handle);
  });
}

/** A full server leaves the connection to another worker, unless it is told to drop such. */
function takeConnection({ key }, connection, answer) {
  const { owner, handle } = served.get(key) ?? {};
  const { isFull } = require('internal/net/server');
  const accepted = owner !== undefined && (!isFull(owner) || Boolean(owner.dropMaxConnection));
  answer({ accepted });
  if (accepted) handle.onConnection(connection);
  else connection.close();
}

function leave() {
  if (process.connected) process.disconnect();
}

/** Says first that the worker leaves of its own accord. */
const takeLeave = () => link.ask({ act: 'exitedAfterDisconnect' }, undefined, leave);

function closeServersThen(proceed) {
  worker.exitedAfterDisconnect = true;
  const owners = [...served.values()].map(({ owner }) => owner);
  let open = owners.length;
  if (open === 0) proceed();
  for (const owner of owners) owner.close(() => --open === 0 && proceed());
}

const methods = {
  disconnect() {
    if (this.state !== 'disconnecting' && this.state !== 'destroying') {
      this.state = 'disconnecting';
      closeServersThen(takeLeave);
    }
    return this;
  },

  destroy() {
    if (this.state === 'destroying') return;
    this.exitedAfterDisconnect = true;
    if (!this.isConnected()) process.exit(0);
    this.state = 'destroying';
    process.once('disconnect', () => process.exit(0));
    takeLeave();
  },
};

exports.install = function install(cluster) {
  Object.assign(Worker.prototype, methods);
  worker = new Worker({ id: role.id, process, state: 'online' });
  Object.assign(cluster, { worker, _getServer: getServer });
  link = new Link(process, { newconn: takeConnection, disconnect: () => closeServersThen(leave) });
  process.once('disconnect', () => {
    worker.emit('disconnect');
    // Unasked for, it means that the primary has died, and no worker is to outlive that.
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  link.tell({ act: 'online' });
};
