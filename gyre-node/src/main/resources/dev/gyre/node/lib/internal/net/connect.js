// From the options of connect to a connected handle: the look-up, then each address in turn.
'use strict';

const timers = require('timers');
const { codedError, invalidArgType } = require('internal/errors');
const addresses = require('internal/net/addresses');
const { StreamHandle } = require('internal/net/handle');
const spans = require('internal/performance/spans');
const validate = require('internal/validate');

const native = binding('net');
const { isIP, socketError } = addresses;

const defaults = {
  autoSelectFamily: true,
  /** How long an address may take to answer, in milliseconds, while there are others to try. */
  attemptTimeout: 250,
};

function attemptTimeoutOf(millis, name) {
  validate.validateInteger(millis, name, 1, 2 ** 31 - 1);
  return Math.max(millis, 10);
}

function targetOf(options) {
  const { path, port, localAddress, localPort, lookup, family, hints } = options;
  if (path) {
    validate.validateString(path, 'options.path');
    return { path: path.toWellFormed() };
  }
  const host = options.host || 'localhost';
  validate.validateString(host, 'options.host');
  if (localAddress && !isIP(localAddress)) throw addresses.invalidIp(localAddress);
  if (localPort) validate.validateNumber(localPort, 'options.localPort');
  if (port !== undefined && typeof port !== 'number' && typeof port !== 'string') {
    throw invalidArgType('options.port', 'one of type number or string', port);
  }
  const autoSelectFamily = options.autoSelectFamily ?? defaults.autoSelectFamily;
  validate.validateBoolean(autoSelectFamily, 'options.autoSelectFamily');
  const attemptTimeout = attemptTimeoutOf(
    options.autoSelectFamilyAttemptTimeout ?? defaults.attemptTimeout,
    'options.autoSelectFamilyAttemptTimeout',
  );
  return {
    ...{ host, localAddress, lookup, family, hints, attemptTimeout },
    port: addresses.portOf(port ?? 0),
    localPort: addresses.portOf(localPort || 0, 'options.localPort'),
    triesAll: autoSelectFamily && !localAddress && family !== 4 && family !== 6,
  };
}

function faultOf({ address, family }, { host, port }) {
  if (typeof address !== 'string' || !isIP(address)) return addresses.invalidIp(address);
  if (family === 4 || family === 6) return undefined;
  const message = `Invalid address family: ${family} ${host}:${port}`;
  const error = codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message);
  return Object.assign(error, { host, port });
}

/** Each once, and the two families by turns, so that a broken one costs a single timeout. */
function inTurns(entries) {
  const ips = [...new Set(entries.map(({ address }) => address))];
  const [leading, others] = [true, false].map((same) =>
    ips.filter((ip) => (isIP(ip) === isIP(ips[0])) === same),
  );
  return ips.flatMap((_, index) => [leading[index], others[index]]).filter(Boolean);
}

class Connector {
  #socket;
  #target;
  #blockList;
  #onConnected;
  #failures = [];
  #attempt;
  #deadline;
  #cancelled = false;

  /** Throws for bad options. A failure after `start` destroys the socket. */
  constructor(socket, options, blockList, onConnected) {
    this.#socket = socket;
    this.#target = targetOf(options);
    this.#blockList = blockList;
    this.#onConnected = onConnected;
  }

  start() {
    const { path, host } = this.#target;
    if (path) this.#connectLocally(path);
    else if (isIP(host)) process.nextTick(() => this.#tryEach([host]));
    else this.#lookUp(host);
  }

  cancel() {
    this.#cancelled = true;
    this.#endAttempt();
  }

  #connectLocally(path) {
    this.#begin(
      (done) => native.connectLocally(path, done),
      (stream) => this.#onConnected(new StreamHandle(stream, false)),
      (error) => this.#socket.destroy(socketError(error, { address: path })),
    );
  }

  #lookUp(host) {
    const { lookup, family, hints, triesAll } = this.#target;
    if (lookup !== undefined && lookup !== null)
      validate.validateFunction(lookup, 'options.lookup');
    const dns = require('dns');
    const options = { family, hints: hints || (family === 4 || family === 6 ? 0 : dns.ADDRCONFIG) };
    if (triesAll) options.all = true;
    this.#socket._host = host;
    (lookup ?? dns.lookup)(host, options, (error, found, itsFamily) => {
      const isList = triesAll && !error && Array.isArray(found) && found.length > 0;
      this.#found(error, isList ? found : [{ address: found, family: itsFamily }]);
    });
  }

  #found(error, entries) {
    for (const { address, family } of entries) {
      if (!this.#cancelled) this.#socket.emit('lookup', error, address, family, this.#target.host);
    }
    const usable = error ? [] : entries.filter((entry) => !faultOf(entry, this.#target));
    if (usable.length === 0) return this.#failSoon(error || faultOf(entries[0], this.#target));
    const ips = inTurns(usable);
    if (ips.length > 1) this.#socket.autoSelectFamilyAttemptedAddresses = [];
    this.#socket._unrefTimer();
    this.#tryEach(ips);
  }

  #tryEach([ip, ...others]) {
    if (this.#cancelled) return;
    if (ip === undefined) return this.#giveUp();
    const failed = (error, event, ...details) => {
      this.#failures.push(error);
      if (event) this.#socket.emit(event, ip, port, family, ...details);
      this.#tryEach(others);
    };
    const { port, localAddress, localPort, attemptTimeout } = this.#target;
    const family = isIP(ip);
    const blocked = addresses.blockedError(this.#blockList, ip);
    if (blocked) return process.nextTick(failed, blocked);
    this.#socket.autoSelectFamilyAttemptedAddresses?.push(`${ip}:${port}`);
    this.#socket.emit('connectionAttempt', ip, port, family);
    if (this.#cancelled) return;
    const standIn = this.#socket._handle;
    if (standIn?.connect) return standIn.awaitConnection(() => this.#mockConnected(standIn));

    const local = localAddress || (localPort ? (family === 4 ? '0.0.0.0' : '::') : undefined);
    const endSpan = spans.begin?.('net', 'connect');
    this.#begin(
      (done) => native.connect(ip, port, local, localPort, done),
      (stream) => {
        endSpan?.({ host: ip, port });
        this.#onConnected(new StreamHandle(stream, true, family === 6));
      },
      (cause) => {
        const error = this.#reword(cause, ip, local);
        failed(error, 'connectionAttemptFailed', error);
      },
    );
    if (others.length === 0) return;
    this.#deadline = timers.setTimeout(() => {
      this.#endAttempt();
      const cause = { ...addresses.causeOf(addresses.ERRNO.ETIMEDOUT), syscall: 'connect' };
      failed(this.#reword(cause, ip, local), 'connectionAttemptTimeout');
    }, attemptTimeout);
  }

  #mockConnected(standIn) {
    if (!this.#cancelled) this.#onConnected(standIn);
  }

  #begin(connect, onStream, onError) {
    const attempt = (this.#attempt = {});
    const done = (error, stream) => {
      if (attempt !== this.#attempt) return stream && native.close(stream);
      this.#endAttempt();
      if (error) onError(error);
      else onStream(stream);
    };
    try {
      attempt.request = connect(done);
    } catch (error) {
      process.nextTick(done, error);
    }
  }

  #endAttempt() {
    if (this.#attempt?.request) native.cancelConnect(this.#attempt.request);
    this.#attempt = undefined;
    this.#deadline?.close();
  }

  #reword(cause, ip, local) {
    const { port, localAddress, localPort } = this.#target;
    if (cause.syscall === 'bind') return socketError(cause, { address: local, port: localPort });
    const error = socketError(cause, { address: ip, port });
    if (error === cause || !localAddress || !localPort) return error;
    error.message += ` - Local (${localAddress}:${localPort})`;
    return Object.assign(error, { localAddress, localPort });
  }

  #giveUp() {
    const [first, second] = this.#failures;
    const all = second && Object.assign(new AggregateError(this.#failures), { code: first.code });
    this.#socket.destroy(all ?? first);
  }

  /** A look-up can answer at once, before the program has had its turn to listen for errors. */
  #failSoon(error) {
    process.nextTick(() => this.#cancelled || this.#socket.destroy(error));
  }
}

module.exports = { Connector, attemptTimeoutOf, defaults };
