// The sockets that a primary holds for its workers. A share's members are the workers' links.
'use strict';

const { UdpHandle } = require('internal/dgram/handle');
const { Listener } = require('internal/net/listener');

/** Each worker gets a copy of the socket, and the system chooses among them. */
class CopiedSocket {
  members = new Set();

  constructor(handle) {
    this.handle = handle;
  }

  join(link, answer) {
    this.members.add(link);
    answer({}, this.handle);
  }

  leave(link) {
    this.members.delete(link);
    if (this.members.size === 0) this.handle.close();
  }
}

/** The primary accepts, and hands each connection to the worker that has been free the longest. */
class RoundRobin {
  members = new Set();
  #key;
  #listener;
  #free = new Set();
  /** No more than the process has descriptors: at that limit, accepting waits. */
  #connections = [];

  constructor(listener, key) {
    this.#key = key;
    this.#listener = listener;
    const onConnection = (connection) => this.#offer(connection);
    // Accepting goes on after a failure, and no worker could do anything about one.
    listener.start(onConnection, () => {});
  }

  join(link, answer) {
    this.members.add(link);
    answer({ sockname: this.#listener.address() });
    this.#free.add(link);
    this.#dispatch();
  }

  leave(link) {
    this.members.delete(link);
    this.#free.delete(link);
    if (this.members.size > 0) return;
    this.#listener.close();
    for (const connection of this.#connections.splice(0)) connection.close();
  }

  #offer(connection) {
    if (this.members.size === 0) return connection.close();
    this.#connections.push(connection);
    this.#dispatch();
  }

  #dispatch() {
    while (this.#connections.length > 0 && this.#free.size > 0) {
      const [link] = this.#free;
      this.#free.delete(link);
      this.#handOver(this.#connections.shift(), link);
    }
  }

  #handOver(connection, link) {
    link.ask({ act: 'newconn', key: this.#key }, connection, (reply) => {
      if (reply?.accepted) connection.close();
      else this.#offer(connection);
      if (reply && this.members.has(link)) this.#free.add(link);
      this.#dispatch();
    });
  }
}

class Shares {
  #byKey = new Map();

  /** Gives the worker its part of the socket at `place`, which is opened if it is the first. */
  join(link, place, roundRobin, answer) {
    const { address, port, addressType, fd, index } = place;
    const name = port === -1 && address[0] !== '\0' ? resolve(place.cwd, address) : address;
    // A worker's first server on port 0 shares with the others' first, and so on.
    const key = JSON.stringify([name, port, addressType, fd, port === 0 && index]);
    try {
      const known = this.#byKey.get(key);
      const isSecond = known?.members.has(link);
      // A second socket of one worker is opened anew, and so fails as it would outside a cluster.
      const own = isSecond ? `${key}${index}` : key;
      const share = (isSecond ? this.#byKey.get(own) : known) ?? open(place, roundRobin, own);
      this.#byKey.set(own, share);
      share.join(link, (reply, handle) => answer({ ...reply, errno: 0, key: own }, handle));
    } catch (error) {
      if (error.errno === undefined) throw error;
      answer({ errno: error.errno });
    }
  }

  leave(link, key) {
    const share = this.#byKey.get(key);
    if (!share?.members.has(link)) return;
    share.leave(link);
    if (share.members.size === 0) this.#byKey.delete(key);
  }

  leaveAll(link) {
    for (const key of this.#byKey.keys()) this.leave(link, key);
  }
}

const resolve = (...parts) => require('path').resolve(...parts);

function open(place, roundRobin, key) {
  if (typeof place.addressType === 'string') return new CopiedSocket(UdpHandle.open(place));
  const listener = Listener.open(place);
  return roundRobin ? new RoundRobin(listener, key) : new CopiedSocket(listener);
}

module.exports = { Shares };
