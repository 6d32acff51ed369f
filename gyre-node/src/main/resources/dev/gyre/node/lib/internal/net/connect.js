// From a host name to a connected handle.
'use strict';

const { socketError } = require('internal/net/addresses');
const { StreamHandle } = require('internal/net/handle');

const native = binding('net');

/** How long an address may take to answer, in milliseconds, while there are others to try. */
const defaults = (exports.defaults = { attemptTimeout: 250 });

/** Calls `done(error, handle)`, unless the function that this returns is called first. */
exports.connectTo = function connectTo({ host, port, family, lookup, onLookup }, done) {
  const failures = [];
  let attempt;
  let cancelled = false;

  function tryEach([address, ...others]) {
    if (cancelled) return;
    attempt = native.connect(
      address,
      port,
      others.length > 0 && defaults.attemptTimeout,
      (error, handle) => {
        if (cancelled) return handle && native.close(handle);
        if (!error) return done(null, new StreamHandle(handle, true));
        failures.push(socketError(error, { address, port }));
        if (others.length > 0) tryEach(others);
        else if (failures.length === 1) done(failures[0]);
        else done(Object.assign(new AggregateError(failures), { code: failures[0].code }));
      },
    );
  }

  if (binding('dns').ipVersion(host) !== 0) {
    process.nextTick(tryEach, [host]);
  } else {
    (lookup ?? require('dns').lookup)(host, { family, all: true }, (error, found, itsFamily) => {
      if (cancelled) return;
      const entries = Array.isArray(found) ? found : [{ address: found, family: itsFamily }];
      for (const entry of entries) onLookup(error, entry.address, entry.family, host);
      if (error) done(error);
      else tryEach(entries.map((entry) => entry.address));
    });
  }

  return function cancel() {
    cancelled = true;
    if (attempt !== undefined) native.cancelConnect(attempt);
  };
};
