// A server still counts, and waits for, the connections that it has sent to another process. The
// two sides know each such loan by a key.
'use strict';

const { lendTo } = require('internal/net/server');

const ignore = () => {};

/** For each end of a channel, its loans by server and its borrowings by key. */
const ledgers = new WeakMap();
let lastKey = 0;

function tell(owner, cmd, key, details) {
  if (owner.connected) owner.send({ cmd, key, ...details }, ignore);
}

/** The other process, as the server that lends sees it. */
class Borrower {
  key = `${process.pid}:${++lastKey}`;
  onGone = ignore;
  #owner;
  #counters = [];

  constructor(owner) {
    this.#owner = owner;
  }

  count(done) {
    this.#counters.push(done);
    tell(this.#owner, 'NODE_SOCKET_GET_COUNT', this.key);
  }

  /** Asks to hear when the last connection has closed. */
  recall() {
    tell(this.#owner, 'NODE_SOCKET_NOTIFY_CLOSE', this.key);
  }

  counted(count) {
    this.#counters.shift()?.(count);
  }

  gone() {
    while (this.#counters.length > 0) this.counted(0);
    this.onGone();
  }
}

function ledgerOf(owner) {
  if (ledgers.has(owner)) return ledgers.get(owner);
  const ledger = { loans: new Map(), borrowings: new Map() };
  ledgers.set(owner, ledger);
  owner.on('internalMessage', (message) => hear(owner, ledger, message));
  return ledger;
}

function hear(owner, { loans, borrowings }, { cmd, key, count }) {
  if (!cmd.startsWith('NODE_SOCKET_')) return;
  const [server, borrower] = [...loans].find(([, each]) => each.key === key) ?? [];
  const borrowing = borrowings.get(key) ?? { count: 0 };
  if (cmd === 'NODE_SOCKET_COUNT') {
    borrower?.counted(count);
  } else if (cmd === 'NODE_SOCKET_ALL_CLOSED') {
    loans.delete(server);
    borrower?.gone();
  } else if (cmd === 'NODE_SOCKET_GET_COUNT') {
    tell(owner, 'NODE_SOCKET_COUNT', key, { count: borrowing.count });
  } else if (cmd === 'NODE_SOCKET_NOTIFY_CLOSE') {
    borrowing.recalled = true;
    settle(owner, key, borrowing);
  }
}

function settle(owner, key, { count, recalled }) {
  if (count > 0 || !recalled) return;
  ledgerOf(owner).borrowings.delete(key);
  tell(owner, 'NODE_SOCKET_ALL_CLOSED', key);
}

/** Returns the key that goes with the connection. */
exports.lend = function lend(owner, server) {
  const { loans } = ledgerOf(owner);
  if (!loans.has(server)) loans.set(server, new Borrower(owner));
  lendTo(server, loans.get(server));
  return loans.get(server).key;
};

/** Returns what to call when the connection has closed. */
exports.borrow = function borrow(owner, key) {
  const { borrowings } = ledgerOf(owner);
  if (!borrowings.has(key)) borrowings.set(key, { count: 0, recalled: false });
  const borrowing = borrowings.get(key);
  borrowing.count++;
  return () => {
    borrowing.count--;
    settle(owner, key, borrowing);
  };
};

/** For a channel that has closed, whose other end can report nothing more. */
exports.writeOff = function writeOff(owner) {
  for (const borrower of ledgers.get(owner)?.loans.values() ?? []) borrower.gone();
  ledgers.delete(owner);
};
