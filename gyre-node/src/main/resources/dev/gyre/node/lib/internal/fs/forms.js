// The three ways to run a request of internal/fs/requests.
'use strict';

const unchanged = (result) => result;

function throwIfAborted(signal) {
  if (signal?.aborted) throw new (require('internal/abort').AbortError)(signal);
}

function runSync({ send, finish = unchanged }) {
  return finish(send(undefined));
}

/** A request that has begun runs to its end; a signal aborted by then replaces its outcome. */
function runWithCallback({ send, finish = unchanged, signal, buffer }, callback) {
  function done(error, raw) {
    let result;
    try {
      throwIfAborted(signal);
      if (error) throw error;
      result = finish(raw);
    } catch (failure) {
      return buffer === undefined ? callback(failure) : callback(failure, 0, buffer);
    }
    if (buffer !== undefined) return callback(null, result, buffer);
    return result === undefined ? callback(null) : callback(null, result);
  }
  if (signal?.aborted) process.nextTick(done);
  else send(done);
}

function runWithPromise(request) {
  return new Promise((resolve, reject) => {
    runWithCallback(request, (error, result) => (error ? reject(error) : resolve(result)));
  });
}

/** The result of reading or writing, as the promise forms give it. */
async function transfer(request, countName) {
  return { __proto__: null, [countName]: await runWithPromise(request), buffer: request.buffer };
}

module.exports = { runSync, runWithCallback, runWithPromise, throwIfAborted, transfer };
