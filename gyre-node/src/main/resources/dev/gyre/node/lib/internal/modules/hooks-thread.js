// module.register: its hooks are asynchronous, so they run on a thread for which an import waits.
'use strict';

const { MessageChannel, Worker, receiveMessageOnPort } = require('worker_threads');
const hooks = require('internal/modules/hooks');

const { flags } = binding('modules');

let ask;

function startThread() {
  const { port1: port, port2 } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  new Worker('', {
    eval: true,
    // Without the options that load modules, or the thread would register the hooks again.
    execArgv: [
      '--serve-module-hooks',
      ...(flags['--conditions'] ?? []).map((name) => `--conditions=${name}`),
    ],
    env: { ...process.env, NODE_OPTIONS: '' },
    workerData: { port: port2, answered },
    transferList: [port2],
  }).unref();
  return function (step, args, transferList) {
    Atomics.store(answered, 0, 0);
    port.postMessage({ step, args }, transferList);
    while (Atomics.load(answered, 0) === 0) Atomics.wait(answered, 0, 0);
    const { value, isError, properties, exitCode } = receiveMessageOnPort(port).message;
    if (exitCode !== undefined) process.exit(exitCode);
    if (isError) throw value instanceof Error ? Object.assign(value, properties) : value;
    return value;
  };
}

/** As in Node, `require` does not go through them. */
function relay(step) {
  return (subject, context, next) => {
    if (!context.conditions?.includes('import') || subject.startsWith('gyre:'))
      return next(subject);
    const result = ask(step, [subject, context]);
    // A hook leaves a CommonJS module to the usual loader by giving no source.
    const isLeft = step === 'load' && result.format === 'commonjs' && result.source == null;
    return isLeft ? next(subject, { format: 'commonjs' }) : { ...result, shortCircuit: true };
  };
}

exports.register = function register(specifier, parent, options) {
  const isOptions = typeof parent === 'object' && parent !== null && !(parent instanceof URL);
  const {
    parentURL = 'data:',
    data,
    transferList,
  } = isOptions ? parent : { ...options, parentURL: parent };
  if (ask === undefined) {
    ask = startThread();
    hooks.register({ resolve: relay('resolve'), load: relay('load') }, true);
  }
  ask('register', [`${specifier}`, `${parentURL}`, data], transferList);
};
