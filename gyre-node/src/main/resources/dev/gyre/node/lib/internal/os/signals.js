// Signals by name and number.
'use strict';

const known = binding('system').signals;
const signals = Object.freeze({
  __proto__: null,
  ...known,
  SIGIOT: known.SIGABRT,
  SIGPOLL: known.SIGIO,
});

function signalNumber(signal) {
  if (Object.values(signals).includes(signal)) return signal;
  if (typeof signal === 'string' && signal.toUpperCase() in signals)
    return signals[signal.toUpperCase()];
  const message = `Unknown signal: ${String(signal)}`;
  throw require('internal/errors').codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', message);
}

module.exports = { signals, signalNumber };
