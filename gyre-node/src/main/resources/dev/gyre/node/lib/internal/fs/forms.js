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

/** An error from the pool has no stack, so it gets that of whoever awaits it. */
async function runWithPromise(request) {
  try {
    return await new Promise((resolve, reject) => {
      runWithCallback(request, (error, result) => (error ? reject(error) : resolve(result)));
    });
  } catch (error) {
    if (error?.syscall !== undefined) Error.captureStackTrace(error, runWithPromise);
    throw error;
  }
}

/** The result of reading or writing, as the promise forms give it. */
async function transfer(request, countName, bufferName = 'buffer') {
  return {
    __proto__: null,
    [countName]: await runWithPromise(request),
    [bufferName]: request.buffer,
  };
}

/**
 * One request from several. `plan` is a generator that is told whether it runs at once, yields
 * requests and gets their outcomes. If it does not run at once, it may also yield promises.
 */
function sequence(plan) {
  function send(callback) {
    const steps = plan(callback === undefined);
    return callback === undefined ? driveSync(steps) : drive(steps, callback, false);
  }
  return { send };
}

function driveSync(steps) {
  let step = steps.next();
  while (!step.done) {
    let result;
    try {
      result = runSync(step.value);
    } catch (error) {
      step = steps.throw(error);
      continue;
    }
    step = steps.next(result);
  }
  return step.value;
}

function drive(steps, callback, failed, outcome) {
  let step;
  try {
    step = failed ? steps.throw(outcome) : steps.next(outcome);
  } catch (error) {
    return process.nextTick(callback, error);
  }
  const resume = (isError) => (value) => drive(steps, callback, isError, value);
  if (step.done) process.nextTick(callback, undefined, step.value);
  else if (step.value instanceof Promise) step.value.then(resume(false), resume(true));
  else runWithCallback(step.value, (error, result) => resume(Boolean(error))(error ?? result));
}

module.exports = { runSync, runWithCallback, runWithPromise, sequence, throwIfAborted, transfer };
