// The thread that runs the hooks of module.register. The one registered last is asked first.
'use strict';

const { codedError } = require('internal/errors');
const { importModule } = require('internal/modules/esm');
const { resolveForHook } = require('internal/modules/resolve');
const sources = require('internal/modules/sources');

const registered = [];

const LAST = {
  resolve: resolveForHook,
  load(url, context) {
    const { format, source } = sources.read(url, { format: context.format ?? undefined }, true);
    const isLeft = format === 'commonjs' || source === null;
    return {
      format,
      source: isLeft ? null : require('buffer').Buffer.from(source),
      responseURL: url,
    };
  },
};

async function runChain(step, subject, context) {
  let reachedEnd = false;
  const chain = registered.map((hooks) => hooks[step]).filter(Boolean);
  const nextBefore = (place) => async (value, changes) => {
    Object.assign(context, changes);
    if (place > 0) return chain[place - 1](value, context, nextBefore(place - 1));
    reachedEnd = true;
    return LAST[step](value, context);
  };
  const result = await nextBefore(chain.length)(subject);
  if (typeof result !== 'object' || result === null) {
    const message = `Expected an object to be returned from the "${step}" hook but got ${result}.`;
    throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  if (!reachedEnd && !result.shortCircuit) {
    const message = `A "${step}" hook did not call the next hook in its chain, and did not return \`shortCircuit: true\`.`;
    throw codedError(Error, 'ERR_LOADER_CHAIN_INCOMPLETE', message);
  }
  const { url, format, source, importAttributes } = result;
  return step === 'resolve' ? { url, format, importAttributes } : { format, source };
}

async function register(specifier, parentURL, data) {
  const context = {
    conditions: binding('modules').conditions('import'),
    importAttributes: {},
    parentURL,
  };
  const { url } = await runChain('resolve', specifier, context);
  const hooks = await importModule(url, url);
  registered.push(hooks);
  await hooks.initialize?.(data);
}

/** The other thread is blocked until it has an answer, so whatever happens here must give one. */
exports.serve = function serve() {
  const { port, answered } = require('worker_threads').workerData;
  let isAsked = false;
  function answer(message) {
    if (!isAsked && message.exitCode === undefined) return;
    port.postMessage(message);
    isAsked = false;
    port.ref();
    Atomics.store(answered, 0, 1);
    Atomics.notify(answered, 0);
  }
  function fail(error) {
    try {
      answer({ isError: true, value: error, properties: { ...error } });
    } catch {
      answer({ isError: true, value: new Error(require('util').inspect(error)) });
    }
  }
  port.on('message', ({ step, args }) => {
    isAsked = true;
    // So that a hook whose promise never settles lets the loop run out.
    port.unref();
    (step === 'register' ? register(...args) : runChain(step, ...args))
      .then((value) => answer({ value }))
      .catch(fail);
  });
  process.on('beforeExit', () => fail(new Error('A module hook never settled its promise')));
  process.on('uncaughtExceptionMonitor', fail);
  process.on('exit', (exitCode) => answer({ exitCode }));
};
