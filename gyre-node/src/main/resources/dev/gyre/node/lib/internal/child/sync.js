// The forms that wait for the child.
'use strict';

const { Buffer } = require('buffer');
const {
  checkMaxBuffer,
  describeLaunch,
  nativeArguments,
  spawnError,
  statusAfter,
} = require('internal/child/options');
const { wiresOf } = require('internal/child/wiring');
const { codedError, invalidArgType, unsupported } = require('internal/errors');

const native = binding('children');

const DEFAULT_MAX_BUFFER = 1024 * 1024;

const isText = (encoding) => Boolean(encoding) && encoding !== 'buffer';

function inputOf({ input, encoding }, [stdin]) {
  if (typeof input === 'string') return Buffer.from(input, isText(encoding) ? encoding : 'utf8');
  if (ArrayBuffer.isView(input)) return input;
  if (input) {
    const expected = 'of type string or an instance of Buffer, TypedArray, or DataView';
    throw invalidArgType('options.stdio[0]', expected, input);
  }
  const inherits = stdin.descriptor === 0 && binding('process').isGivenStdin;
  return inherits ? binding('pipes').readGivenStdin(false) : Buffer.alloc(0);
}

function spawnSync(...args) {
  const launch = describeLaunch(...args);
  checkMaxBuffer(launch);
  const wires = wiresOf(launch.stdio);
  if (wires.some(({ ipc }) => ipc)) {
    throw codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  }
  if (wires.some(({ stream }) => stream))
    throw unsupported('a stream with no descriptor in spawnSync');
  if (launch.input) wires[0] = { route: 'pipe' };
  let run;
  try {
    run = native.run(
      ...nativeArguments(launch, wires),
      inputOf(launch, wires),
      launch.timeout ?? 0,
      launch.maxBuffer ?? DEFAULT_MAX_BUFFER,
      launch.killSignal,
      wires.map(({ descriptor }) => String(descriptor ?? 0)),
    );
  } catch (error) {
    if (error.errno === undefined) throw error;
    run = { error, pid: 0, ended: {} };
  }
  if (run.killedStarting && launch.file === process.execPath) {
    run.ended = statusAfter(launch.killSignal, run.ended);
  }
  const decode = (bytes) =>
    isText(launch.encoding) ? Buffer.from(bytes).toString(launch.encoding) : Buffer.from(bytes);
  const output = run.output
    ? wires.map((_, fd) => (run.output[fd] ? decode(run.output[fd]) : null))
    : null;
  return {
    ...(run.error && { error: spawnError(run.error, 'spawnSync', launch) }),
    status: run.ended.code ?? null,
    signal: run.ended.signal ?? null,
    output,
    pid: run.pid,
    stdout: output?.[1],
    stderr: output?.[2],
  };
}

/** Returns the child's output, or throws an error that holds the whole result. */
function runOrThrow(file, args, options, shown) {
  const result = require('child_process').spawnSync(file, args, options);
  if (!options?.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const detail = result.stderr?.length > 0 ? `\n${result.stderr}` : '';
  throw Object.assign(result.error ?? new Error(`Command failed: ${shown}${detail}`), result);
}

module.exports = { DEFAULT_MAX_BUFFER, runOrThrow, spawnSync };
